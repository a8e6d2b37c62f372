"""Scores as straight pieces: one slope for each ability, and a change of slope at each cut."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dicecalc.quests.table import Floats

Hinge = tuple[int, float]  # An ability, and a cut in its scores.

_FEWEST_BEYOND_A_CUT = 10
_MOST_CUTS = 20


@dataclass(frozen=True)
class Segments:
    """Terms are in standard deviations from the mean, which keeps any scale well behaved."""

    centres: Floats
    spreads: Floats
    hinges: tuple[Hinge, ...] = ()

    @classmethod
    def of(cls, scores: Floats, hinges: Sequence[Hinge] = ()) -> "Segments":
        spreads = scores.std(axis=0)
        return cls(scores.mean(axis=0), np.where(spreads > 0, spreads, 1), tuple(hinges))

    def terms(self, scores: Floats) -> Floats:
        """A column of ones, one for each ability, and one for each hinge."""
        plain = 1 + len(self.centres)
        terms = np.ones((len(scores), plain + len(self.hinges)), order="F")
        terms[:, 1:plain] = (scores - self.centres) / self.spreads
        for place, (ability, cut) in enumerate(self.hinges, start=plain):
            terms[:, place] = np.maximum(scores[:, ability] - cut, 0) / self.spreads[ability]
        return terms


def share_a_scale(scores: Floats) -> bool:
    """Whether one cut can mean the same for every ability."""
    low, high = np.percentile(scores, (5, 95), axis=0)
    return bool(high.min() - low.max() > (high.max() - low.min()) / 3)


def cuts_at(scores: Floats, percentiles: Sequence[float]) -> list[Floats]:
    """For each percentile, a cut for each ability."""
    axis = None if share_a_scale(scores) else 0
    cuts = np.percentile(scores, percentiles, axis=axis, method="nearest")
    return [np.broadcast_to(cut, scores.shape[1]) for cut in cuts]


def candidate_cuts(scores: Floats) -> list[Floats]:
    if share_a_scale(scores) and len(values := np.unique(scores)) <= _MOST_CUTS + 2:
        return [np.full(scores.shape[1], value) for value in values[1:-1]]
    percentiles = np.linspace(0, 100, _MOST_CUTS + 1)[1:-1]
    return list(np.unique(cuts_at(scores, percentiles.tolist()), axis=0))


class HingeFinder:
    """Leaves out the hinges that an ability's scores say too little about."""

    def __init__(self, scores: Floats) -> None:
        self.columns = [np.sort(column) for column in scores.T]
        self.distinct = [np.unique(column) for column in self.columns]

    def at(self, cuts: Sequence[Floats]) -> list[Hinge]:
        hinges = []
        for ability, (column, distinct) in enumerate(zip(self.columns, self.distinct, strict=True)):
            low, high = column[_FEWEST_BEYOND_A_CUT - 1], column[-_FEWEST_BEYOND_A_CUT]
            inside = sorted({float(cut[ability]) for cut in cuts if low < cut[ability] < high})
            # Through k distinct scores, no more than k - 2 bends can be told apart.
            hinges += [(ability, cut) for cut in inside[: len(distinct) - 2]]
        return hinges
