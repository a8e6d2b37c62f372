"""Records rolled by the dice engine, under rules that the page reveals afterwards."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from dicecalc import dice
from dicecalc.dice.roller import rolls_of

ADVENTURERS = 6000
SCORE_ROLL = "2d10"
QUEST_ROLL = "3d20"
DIFFICULTY = 74
CHARACTER = (4, 12, 11, 10, 9, 7)
_SEED = 1  # Fixed, so that a link shows everyone the same records.


class Rule(NamedTuple):
    """Each point above `above` and up to `up_to` adds `worth` to the quest roll."""

    worth: int
    above: int = 0
    up_to: int | None = None

    def bonus(self, score: float) -> float:
        return self.worth * max(0, min(score, self.up_to or score) - self.above)


# For strength, dexterity, constitution, intelligence, wisdom and charisma.
RULES = (Rule(3, up_to=8), Rule(-1), Rule(1), Rule(0), Rule(2, up_to=13), Rule(2, above=13))


def bonus(scores: Sequence[float]) -> int:
    return int(sum(rule.bonus(score) for rule, score in zip(RULES, scores, strict=True)) // 1)


def true_chance(scores: Sequence[float]) -> Fraction:
    return dice.odds(QUEST_ROLL).at_least(DIFFICULTY - bonus(scores))


@cache
def adventurers() -> list[tuple[list[int], bool]]:
    """Each one's scores, and whether the quest succeeded."""
    source = Random(_SEED)
    scores = rolls_of(dice.parse(SCORE_ROLL).root, ADVENTURERS * len(RULES), source)
    rows = []
    for quest in rolls_of(dice.parse(QUEST_ROLL).root, ADVENTURERS, source):
        own = [next(scores).total for _ in RULES]
        rows.append((own, quest.total + bonus(own) >= DIFFICULTY))
    return rows


def example_file(header: Sequence[str], success: str, failure: str) -> bytes:
    rows = ([*map(str, scores), success if won else failure] for scores, won in adventurers())
    return "".join(",".join(row) + "\r\n" for row in (header, *rows)).encode("utf-8-sig")
