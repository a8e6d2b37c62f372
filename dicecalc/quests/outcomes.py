"""The outcome column: its two values, and which of them means success."""

import re
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from dicecalc.quests.table import Column

_GOOD = {
    *("succeed", "succeeded", "success", "successful", "win", "won", "pass", "passed", "survived"),
    *("onnistui", "onnistuu", "onnistuminen", "onnistunut", "voitto", "selvisi"),
}
_BAD = {
    *("fail", "failed", "failure", "lose", "lost", "loss", "died", "dead", "death"),
    *("epäonnistui", "epäonnistuu", "epäonnistuminen", "epäonnistunut", "tappio", "kuoli"),
}
_YES = {"yes", "y", "true", "t", "1", "kyllä", "k", "tosi"}
_NO = {"no", "n", "false", "f", "0", "ei", "e", "epätosi"}
_NEUTRAL_NAME = re.compile(r"result|outcome|tulos")
# Past this share, other values in the column are no longer slips.
_MOST_STRAY_SHARE = 0.1
_MOST_VALUES = 20


@dataclass
class Outcome:
    column: Column

    @cached_property
    def _name_words(self) -> set[str]:
        return set(re.findall(r"[^\W\d_]+", self.column.name.casefold()))

    @property
    def is_named_like_one(self) -> bool:
        name = self.column.name.casefold()
        return bool(self._name_words & (_GOOD | _BAD) or _NEUTRAL_NAME.search(name))

    def _meaning(self, word: str) -> bool | None:
        """In a column named "died", yes is a failure."""
        if word in _YES | _NO:
            return (word in _YES) != bool(self._name_words & _BAD)
        return word in _GOOD if word in _GOOD | _BAD else None

    @cached_property
    def words(self) -> "pd.Series[str]":
        """Words that mean the same, such as yes and y, are all given as the commonest of them."""
        words = self.column.words
        commonest: dict[bool | None, str] = {}
        spellings = {
            word: commonest.setdefault(meaning, word)
            for word in map(str, words.value_counts().index[:_MOST_VALUES])
            if (meaning := self._meaning(word)) is not None
        }
        return words.replace(spellings) if len(spellings) > len(commonest) else words

    @cached_property
    def values(self) -> list[str]:
        """The commonest first, unless there are words for both success and failure."""
        found = list(map(str, self.words[self.column.filled].value_counts().index[:_MOST_VALUES]))
        known = [word for word in found if self._meaning(word) is not None]
        return list(dict.fromkeys(known + found)) if len(known) == 2 else found

    @cached_property
    def is_two_valued(self) -> bool:
        if len(self.column.texts) > len(self.column.codes) / 2 + 10 or not self.values:
            return False
        share = self.words[self.column.filled].isin(self.values[:2]).mean()
        return bool(share >= 1 - _MOST_STRAY_SHARE)

    @property
    def is_understood(self) -> bool:
        return set(map(self._meaning, self.values[:2])) == {True, False}

    @property
    def likely_success(self) -> str:
        order = {True: 0, None: 1, False: 2}
        return min(self.values[:2], key=lambda word: (order[self._meaning(word)], word), default="")
