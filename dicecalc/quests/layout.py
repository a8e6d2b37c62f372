"""Which columns are abilities, which is the outcome, and which of its values means success."""

import re
from typing import NamedTuple

import numpy as np

from dicecalc.quests.table import Column, Table

SUCCESS_WORDS = {
    *("succeed", "succeeded", "success", "successful", "win", "won", "pass", "passed", "survived"),
    *("onnistui", "onnistuu", "onnistuminen", "onnistunut", "voitto"),
    *("yes", "y", "true", "t", "1", "kyllä", "k", "tosi"),
}
FAILURE_WORDS = {
    *("fail", "failed", "failure", "lose", "lost", "loss", "died"),
    *("epäonnistui", "epäonnistuu", "epäonnistuminen", "epäonnistunut", "tappio"),
    *("no", "n", "false", "f", "0", "ei", "e", "epätosi"),
}
_OUTCOME_NAME = re.compile(r"result|outcome|succe|tulos|onnistu", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(.*[ _-])?(id|index|indeksi|tunnus|tunniste|nro|rivi|row)|#|no\.?|nr|unnamed.*", re.IGNORECASE
)
# Past this share, other values in the outcome column are no longer slips.
MOST_STRAY_SHARE = 0.1
_FEWEST_ROWS_FOR_ID = 25


class Layout(NamedTuple):
    abilities: tuple[int, ...]  # Columns by their index.
    outcome: int | None
    success: str = ""


def outcome_values(column: Column) -> list[str]:
    """Known words first, and then the commonest."""
    counts = column.words[column.filled].value_counts()
    found = [str(word) for word in counts.index[:20]]
    return sorted(found, key=lambda word: word not in SUCCESS_WORDS | FAILURE_WORDS)


def is_two_valued(column: Column) -> bool:
    if len(column.texts) > len(column.codes) / 2 + 10 or not column.filled.any():
        return False
    words = column.words[column.filled]
    return bool(words.isin(outcome_values(column)[:2]).mean() >= 1 - MOST_STRAY_SHARE)


def is_numeric(column: Column) -> bool:
    return bool((~np.isnan(column.numbers)).sum() > column.filled.sum() / 2)


def is_identifier(column: Column) -> bool:
    if _ID_NAME.fullmatch(column.name):
        return True
    values = column.numbers[~np.isnan(column.numbers)]
    distinct = np.unique(values)
    if len(distinct) < _FEWEST_ROWS_FOR_ID or (distinct % 1).any():
        return False
    # Where files were joined, the count starts again.
    counts_up = (np.diff(values) > 0).mean() > 0.9
    is_shuffled_count = len(distinct) > 0.98 * len(values) and np.ptp(distinct) < 2 * len(values)
    return bool(counts_up or is_shuffled_count or not column.is_named)


def guess_success(values: list[str]) -> str | None:
    """None if neither value is a word that we know."""
    known = [word for word in values[:2] if word in SUCCESS_WORDS]
    if not known and any(word in FAILURE_WORDS for word in values[:2]):
        known = [word for word in values[:2] if word not in FAILURE_WORDS]
    return known[0] if known else None


def guess_outcome(table: Table) -> Column | None:
    def likeness(column: Column) -> tuple[bool, bool, bool, int]:
        values = outcome_values(column)[:2]
        known = bool(set(values) & (SUCCESS_WORDS | FAILURE_WORDS))
        is_named = bool(_OUTCOME_NAME.search(column.name))
        return is_named, known and not is_numeric(column), len(values) == 2, column.index

    candidates = [
        column
        for column in table.columns
        if is_two_valued(column) or (_OUTCOME_NAME.search(column.name) and not is_numeric(column))
    ]
    return max(candidates, key=likeness, default=None)


def guess_layout(table: Table) -> Layout:
    outcome = guess_outcome(table)
    abilities = tuple(
        column.index
        for column in table.columns
        if column is not outcome and is_numeric(column) and not is_identifier(column)
    )
    return Layout(abilities, None if outcome is None else outcome.index)
