"""The normal approximation, for sums of very many plain dice."""

from fractions import Fraction
from math import ceil, erfc, sqrt

from dicecalc.dice import tree
from dicecalc.dice.chances import Odds
from dicecalc.dice.exact.distribution import Distribution

# With this many like dice the curve is within a tenth of a percentage point at every total.
_FEWEST_DICE = 30
_BINS_EACH_SIDE = 500
_DEVIATIONS = 7
_WHOLE = 2**62


class NormalOdds(Odds):
    """Its mean and variance are exact. Its totals are the middles of equal bins."""

    def __init__(self, root: tree.Node, mean: Fraction, variance: Fraction) -> None:
        self.mean, self.variance = mean, variance
        half = ceil(_DEVIATIONS * self.stdev / _BINS_EACH_SIDE / 2)
        self.bin_width = 2 * half + 1
        reach = _BINS_EACH_SIDE * self.bin_width
        weights = {
            middle: int(self._share(middle - half, middle + half) * _WHOLE)
            for middle in range(round(mean) - reach, round(mean) + reach + 1, self.bin_width)
        }
        super().__init__(root, Distribution.from_weights(weights), "normal")

    def _share(self, low: int | None, high: int | None) -> float:
        def beyond(distance: Fraction) -> float:
            return erfc(distance / scale) / 2

        scale, half = self.stdev * sqrt(2), Fraction(1, 2)
        # Subtracting small tails, rather than numbers near 1, keeps the digits.
        if low is not None and low > self.mean:
            further = 0 if high is None else beyond(high + half - self.mean)
            return beyond(low - half - self.mean) - further
        further = 0 if low is None else beyond(self.mean - low + half)
        return (1 if high is None else beyond(self.mean - high - half)) - further

    def between(self, low: int | None, high: int | None) -> Fraction:
        return Fraction(max(0, self._share(low, high)))


def normal_odds(root: tree.Node) -> NormalOdds | None:
    """None unless the roll is a sum of plain dice in which no few dice dominate."""
    parts = tree.signed_parts(root)
    if not all(isinstance(p, tree.Number) or _is_plain(p) for _, p in parts):
        return None
    mean, variance, largest = Fraction(0), Fraction(0), Fraction(0)
    for sign, part in parts:
        if isinstance(part, tree.Number):
            mean += sign * part.value
        elif isinstance(part, tree.Dice) and part.count:
            mean += sign * part.count * Fraction(part.sides + 1, 2)
            one = Fraction(part.sides**2 - 1, 12)
            variance, largest = variance + part.count * one, max(largest, one)
    return NormalOdds(root, mean, variance) if variance >= _FEWEST_DICE * largest > 0 else None


def _is_plain(node: tree.Node) -> bool:
    return isinstance(node, tree.Dice) and node.is_plain
