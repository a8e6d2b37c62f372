"""The rows that can be learnt from, and the checks that there is something to learn."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from dicecalc.quests import layout as layouts
from dicecalc.quests.errors import MAX_ABILITIES, Code, QuestError
from dicecalc.quests.layout import Layout
from dicecalc.quests.table import Floats, Table

# Of the rarer outcome, for each number that a model estimates.
ROWS_PER_PARAMETER = 5
_MOST_POINTED_TO = 10


class Slip(NamedTuple):
    row: int
    column: str  # Empty for a row with too many cells.
    text: str


@dataclass(frozen=True)
class Records:
    names: list[str]
    scores: Floats  # A row for each adventurer, a column for each ability.
    succeeded: Floats  # 1 or 0.

    def only(self, abilities: list[int]) -> "Records":
        names = [self.names[index] for index in abilities]
        return Records(names, self.scores[:, abilities], self.succeeded)

    @property
    def rarer_count(self) -> int:
        return int(min(self.succeeded.sum(), (1 - self.succeeded).sum()))


@dataclass(frozen=True)
class Reading:
    records: Records
    outcome: str
    values: list[str]
    success: str
    is_guess: bool  # Whether nothing told us which value means success.
    left_out: int
    slips: list[Slip]  # The first few of those left out.


def read_records(table: Table, layout: Layout) -> Reading:
    columns = {column.index: column for column in table.columns}
    if layout.outcome not in columns:
        raise QuestError(Code.NO_OUTCOME)
    outcome = columns.pop(layout.outcome)
    values = layouts.outcome_values(outcome)
    if values and not layouts.is_two_valued(outcome):
        raise QuestError(Code.MANY_OUTCOMES, column=outcome.name, values=", ".join(values[:4])[:80])
    abilities = [column for index, column in columns.items() if index in layout.abilities]
    if not abilities:
        raise QuestError(Code.NO_ABILITIES)
    if len(abilities) > MAX_ABILITIES:
        raise QuestError(Code.TOO_MANY_ABILITIES, count=len(abilities), limit=MAX_ABILITIES)

    values, words = values[:2], outcome.words
    known = layout.success if layout.success in values else layouts.guess_success(values)
    success = known or min(values, default="")
    scores = np.column_stack([column.numbers for column in abilities])
    faults = np.column_stack([table.overlong, np.isnan(scores), ~words.isin(values)])
    usable = ~faults.any(axis=1)
    slips = []
    for row in np.flatnonzero(~usable)[:_MOST_POINTED_TO].tolist():
        column = [None, *abilities, outcome][int(faults[row].argmax())]
        place = (column.name, column.text_at(row)) if column else ("", "")
        slips.append(Slip(int(table.row_numbers[row]), *place))
    succeeded = np.asarray(words == success, dtype=np.float64)
    records = Records([column.name for column in abilities], scores[usable], succeeded[usable])
    return Reading(records, outcome.name, values, success, not known, int((~usable).sum()), slips)


def check(reading: Reading) -> None:
    records = reading.records
    rows = len(records.succeeded)
    if rows and not records.rarer_count:
        raise QuestError(Code.ONE_OUTCOME, column=reading.outcome)
    needed = ROWS_PER_PARAMETER * (len(records.names) + 1)
    if records.rarer_count < needed:
        successes = int(records.succeeded.sum())
        raise QuestError(
            Code.TOO_FEW_ROWS, limit=needed, successes=successes, failures=rows - successes
        )
    named = list(zip(records.names, records.scores.T, strict=True))
    won = records.succeeded == 1
    for name, scores in named:
        if not np.ptp(scores):
            raise QuestError(Code.CONSTANT, column=name)
        if scores[won].min() >= scores[~won].max() or scores[won].max() <= scores[~won].min():
            raise QuestError(Code.SEPARATED_BY, column=name)
    for (name, scores), (other, others) in combinations(named, 2):
        if np.array_equal(scores, others):
            raise QuestError(Code.DUPLICATE, column=name, other=other)
        if name.casefold() == other.casefold():
            raise QuestError(Code.SAME_NAME, column=name)
    correlations = np.atleast_2d(np.corrcoef(records.scores, rowvar=False))
    for count, name in enumerate(records.names, start=1):
        if np.linalg.eigvalsh(correlations[:count, :count])[0] < 1e-6:
            raise QuestError(Code.DEPENDENT, column=name)
