"""Dice notation: text → tree → roll or odds. No Django and no prose."""

from random import Random

from dicecalc.dice.chances import Odds
from dicecalc.dice.engine import odds_of
from dicecalc.dice.errors import DiceError
from dicecalc.dice.notation.printer import notation
from dicecalc.dice.notation.reading import parse
from dicecalc.dice.roller import Roll, RolledDie, rolls_of

__all__ = ["DiceError", "Odds", "Roll", "RolledDie", "notation", "odds", "parse", "roll"]


def roll(text: str, source: Random | None = None) -> Roll:
    """Roll once, with the operating system's randomness unless given a source."""
    return next(rolls_of(parse(text).root, 1, source))


def odds(text: str) -> Odds:
    """Exact where that takes about a second or less: see `.exact`."""
    return odds_of(parse(text).root)
