"""The result of pressing Roll: one roll, a few listed, or many summed up."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext

from dicecalc.dice import runs
from dicecalc.dice.chances import Odds
from dicecalc.dice.tree import Expression
from dicecalc.web.charts.odds import observed_traces
from dicecalc.web.forms.bands import Band
from dicecalc.web.serving import work
from dicecalc.web.words.chances import Chance, chance, chance_between, estimated
from dicecalc.web.words.numbers import number, span
from dicecalc.web.words.odds_table import bins_for
from dicecalc.web.words.result import MOST_DICE_SHOWN, Result, legend

MOST_LISTED = 20
_PER_ROLL_IN_A_RUN = 4_000


class Line(NamedTuple):
    result: Result
    bands: list[str]
    reached: bool | None  # The target, if there is one.


class Run(NamedTuple):
    """Many rolls against what the odds expect of them."""

    average: Fraction
    expected: str
    usual: str
    is_usual: bool
    streak_total: int
    streak: int
    streak_chance: Chance | None
    is_usual_streak: bool


@dataclass
class Tray:
    expression: Expression
    text: str
    odds: Odds | None
    times: int = 1
    view: str = "exactly"
    target: int | None = None
    bands: tuple[Band, ...] = ()

    def __post_init__(self) -> None:
        self.totals: list[int] = []
        self.results: list[Result] = []
        for roll in work.rolls(self.expression.root, self.times):
            self.totals.append(roll.total)
            if self.times <= MOST_LISTED:
                self.results.append(Result(roll, MOST_DICE_SHOWN // self.times))
        self.run = self._run(self.odds) if self.odds and self.times > 1 else None
        self.data = self._data()

    def _reaches(self, total: int) -> bool | None:
        if self.target is None:
            return None
        return total <= self.target if self.view == "at_most" else total >= self.target

    @cached_property
    def lines(self) -> list[Line]:
        return [
            Line(
                result,
                [band.name for band in self.bands if band.holds(total)],
                self._reaches(total),
            )
            for result, total in zip(self.results, self.totals, strict=False)
        ]

    @property
    def announcement(self) -> str:
        """For screen readers, which should not have to read out a thousand dice."""
        if self.run:
            return gettext("average %(average)s") % {"average": number(self.run.average)}
        result, bands, _ = self.lines[0]
        words = result.text if result.size == "few" else number(result.roll.total)
        return ", ".join([words, *bands])

    @cached_property
    def legend(self) -> list[tuple[str, str, str]]:
        return legend(self.results)

    @property
    def at_least(self) -> Chance | None:
        return chance_between(self.odds, self.totals[0], None) if self.odds else None

    @property
    def reached(self) -> int:
        return sum(bool(self._reaches(total)) for total in self.totals)

    @property
    def band_counts(self) -> list[tuple[str, int]]:
        return [(band.name, sum(map(band.holds, self.totals))) for band in self.bands]

    def _run(self, odds: Odds) -> Run:
        work.spend(_PER_ROLL_IN_A_RUN * self.times)
        average = Fraction(sum(self.totals), self.times)
        low, high = runs.usual_averages(odds, self.times)
        slack = 1e-12 * max(abs(low), abs(high), 1)
        total, length = runs.longest_streak(self.totals)
        as_long, words = 1.0, None
        if length > 1 and odds.method != "simulation":
            as_long = runs.streak_chance(odds, length, self.times)
            words = chance(as_long, odds, possible=True, uncertain=len(odds.totals) > 1)
        is_usual = low - slack <= average <= high + slack
        expected = estimated(odds.mean, odds)
        is_usual_streak = as_long >= 2 * runs.USUAL_TAIL
        return Run(
            average, expected, span(low, high), is_usual, total, length, words, is_usual_streak
        )

    def _data(self) -> dict[str, Any]:
        """For the browser: its history, the text to copy, and what to draw over the chart."""
        data: dict[str, Any] = {
            "roll": self.text,
            "results": [{"text": each.text, "total": each.roll.total} for each in self.results],
        }
        if self.odds and self.times > 1:
            bins = bins_for([self.odds], self.view, self.target)
            data["observed"] = observed_traces(bins, self.totals)
        return data
