"""The total of the kept dice among identical ones.

Every method conditions on the face at the edge of the kept dice. Each is priced first,
and the cheapest runs.
"""

from collections.abc import Callable
from itertools import accumulate
from math import gcd, log2

from dicecalc.dice.budget import LOOP, Budget, pass_cost, product_cost
from dicecalc.dice.exact.arithmetic import repeated
from dicecalc.dice.exact.distribution import Distribution
from dicecalc.dice.exact.integers import big, choose, pack

# A die as (score, weight) from its lowest face up. A face scores itself unless dice are counted.
Levels = list[tuple[int, int]]
Method = tuple[float, Callable[[], Distribution]]


def keep_totals(
    die: Distribution, count: int, start: int, stop: int, budget: Budget
) -> Distribution:
    """The sum of places `start` to `stop` when `count` dice are sorted from the lowest."""
    kept = stop - start
    if kept == count or kept == 0 or die.size == 1:
        return repeated(die, kept, budget)
    if start == 0:
        return keep_totals(die.mapped(-1), count, count - stop, count, budget).mapped(-1)
    bits = int(log2(int(die.denominator)) * count) + 2
    length = die.width // die.step * kept + 1
    methods: list[Method] = [
        (
            _sweep_cost(die.size, length, kept, count - stop, bits),
            lambda: _sweep(list(die.items()), count, start, stop),
        )
    ]
    if stop == count:
        methods.append(_by_powers(die, count, start, bits))
        if die.is_uniform:
            methods.append(_by_running_sums(die, count, kept, bits))
    cost, method = min(methods, key=lambda priced: priced[0])
    budget.spend(cost, memory=length * (bits / 4 + 50))
    return method()


def keep_scores(levels: Levels, count: int, start: int, stop: int, budget: Budget) -> Distribution:
    """The same for dice that are sorted by face and added up by score."""
    bits = sum(weight for _, weight in levels).bit_length() * count
    kept = stop - start
    budget.spend(_sweep_cost(len(levels), 4 * kept + 1, kept, count - stop, bits))
    return _sweep(levels, count, start, stop) if kept else Distribution.certain(0)


def _edge_weights(beyond: int, weight: int, dropped: int, kept: int) -> list[int]:
    """Item i: the ways for dropped + i dice to reach a face, at most `dropped` going beyond."""
    reach = big(beyond + weight)
    ways = [reach**dropped]
    overflow = big(beyond) ** (dropped + 1)
    for extra in range(kept):
        ways.append(reach * ways[-1] - overflow)
        overflow = overflow * (weight * (dropped + extra + 1)) // (extra + 1)
    return ways


def _sweep_cost(faces: int, length: int, kept: int, dropped_high: int, bits: int) -> float:
    limbs = length * bits / 64
    moves = kept * kept / 2 * (4 * LOOP + limbs * (0.7 + min(bits / 700, 6)))
    exits = kept * (12 * LOOP + product_cost(length * bits / 4, bits / 2) + 2 * limbs)
    return faces * (moves + exits + (3 + dropped_high) * (7 * LOOP + product_cost(bits, bits / 2)))


def _sweep(levels: Levels, count: int, start: int, stop: int) -> Distribution:
    """Any dice, any window: go down the faces, tracking how many kept dice have been placed."""
    kept, dropped_high = stop - start, count - stop
    top = max(score for score, _ in levels)
    step = gcd(*(top - score for score, _ in levels)) or 1
    below = sum(weight for _, weight in levels)
    denominator = big(below) ** count
    slot = denominator.bit_length()
    # partial[i]: the ways for the dropped high dice and i kept ones to lie above this face.
    partial = [big(0)] * kept
    picks = [choose(count, dropped_high + placed) for placed in range(kept)]
    result, above = big(0), 0
    for score, weight in reversed(levels):
        below -= weight
        shift = (top - score) // step * slot
        entering = _edge_weights(above, weight, dropped_high, kept - 1)
        leaving = _edge_weights(below, weight, start, kept)
        finished = big(_all_at_one_face(above, weight, below, count, dropped_high, leaving))
        for placed in range(1, kept):
            finished = (finished << shift) + partial[placed] * (
                picks[placed] * leaving[-1 - placed]
            )
        result += finished << shift
        for placed in range(kept - 1, 0, -1):
            ways = big(entering[placed])
            for earlier in range(1, placed):
                new = placed - earlier
                ways = (ways << shift) + partial[earlier] * (
                    choose(dropped_high + placed, new) * weight**new
                )
            partial[placed] += ways << shift
        above += weight
    return Distribution.from_packed(-top * kept, step, result, slot, denominator).mapped(-1)


def _all_at_one_face(
    above: int, weight: int, below: int, count: int, dropped_high: int, leaving: list[int]
) -> int:
    """The ways in which every kept die shows this face."""
    kept = len(leaving) - 1
    if dropped_high:
        leaving = _edge_weights(below, weight, count - dropped_high - kept, kept + dropped_high)
    ways = 0
    for higher in range(dropped_high, -1, -1):
        ways = ways * above + choose(count, higher) * leaving[-1 - higher]
    return ways


def _by_running_sums(die: Distribution, count: int, kept: int, bits: int) -> Method:
    """Plain dice, highest kept. The dice above a face make a sparse polynomial over (1 - x)^j,
    and dividing by 1 - x is a running sum."""
    sides = die.size
    length = (sides - 1) * kept + 1

    def run() -> Distribution:
        edges = [_edge_weights(face, 1, count - kept, kept) for face in range(sides)]
        weights = [0] * length
        for higher in range(kept - 1, -1, -1):
            signed = [(-1) ** j * choose(higher, j) for j in range(higher + 1)]
            picks = choose(count, higher)
            for face in range(sides - 1 if higher else sides):
                ways = picks * edges[face][kept - higher]
                places = range(face * kept + higher, length, sides - 1 - face or 1)
                for place, factor in zip(places, signed, strict=False):
                    weights[place] += ways * factor
            if higher:
                weights = list(accumulate(weights))
        return Distribution.from_dense(die.totals[0] * kept, die.step, weights, sides**count)

    terms = sides * kept * (kept / 2 + 12) * (LOOP + 2 * product_cost(bits, kept / 2))
    return terms + sides * product_cost(bits, bits) + pass_cost(length * kept, bits) / 2, run


def _by_powers(die: Distribution, count: int, dropped: int, bits: int) -> Method:
    """A few lowest dropped: all dice at or above a face, less the cases with too few at it."""
    step = die.step

    def run() -> Distribution:
        dense = die.dense(step)
        result, below = big(0), int(die.denominator)
        higher_powers = [big(0)] * dropped
        for face in range(len(dense) - 1, -1, -1):
            # Exponents count up from this face, so the dropped dice at it add nothing.
            weight = dense[face]
            below -= weight
            base = pack(dense[face:], bits)
            powers = [base ** (count - dropped + 1)]
            for _ in range(dropped - 1):
                powers.append(powers[-1] * base)
            result <<= (count - dropped) * bits
            for lower in range(dropped):
                ways = powers[-1 - lower]
                for tied in range(dropped - lower):
                    rest = higher_powers[-1 - lower - tied] << (count - lower - tied) * bits
                    ways -= rest * (choose(count - lower, tied) * weight**tied)
                result += ways * (choose(count, lower) * below**lower)
            higher_powers = powers
        lowest = die.totals[0] * (count - dropped)
        return Distribution.from_packed(lowest, step, result, bits, big(die.denominator) ** count)

    faces = die.width // step + 1
    size = (faces - 1) * count * bits
    each = 0.5 * product_cost(size, size / 4) + (dropped - 1) * product_cost(size, faces * bits) / 2
    cost = faces * (each + dropped * (dropped + 3) * (size / 64 + 5 * LOOP) + 20 * LOOP)
    return (cost if size * dropped < 4e8 else float("inf")), run
