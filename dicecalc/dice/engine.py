"""Picks the method for a roll's odds, and remembers recent answers."""

from threading import Lock

from cachetools import LRUCache

from dicecalc.dice.budget import Budget, TooCostlyError, pass_cost
from dicecalc.dice.chances import Odds
from dicecalc.dice.exact.evaluate import distribution_of
from dicecalc.dice.normal import normal_odds
from dicecalc.dice.tree import Node

CACHE_BYTES = 100_000_000
# Charging small answers this much covers their trees and keeps their number to hundreds.
_LEAST_BYTES = 200_000


def _bytes(odds: Odds) -> int:
    return max(_LEAST_BYTES, odds.distribution.size * (odds.distribution.bits // 8 + 90))


_cache: LRUCache[Node, Odds] = LRUCache(CACHE_BYTES, getsizeof=_bytes)
_lock = Lock()


def exact_odds(root: Node, budget: Budget) -> Odds:
    """Never cached. Raises TooCostlyError rather than going over the budget."""
    distribution = distribution_of(root, budget)
    # Reading the answer, for its mean, spread and shares, is part of the work.
    budget.spend(4 * pass_cost(distribution.size, distribution.bits))
    return Odds(root, distribution)


def odds_of(root: Node, budget: Budget | None = None) -> Odds:
    """Exact odds, or else an estimate. Given a budget, raises TooCostlyError instead."""
    with _lock:
        odds = _cache.get(root)
    if odds is not None:
        if budget:
            budget.spend(pass_cost(odds.distribution.size, odds.distribution.bits))
        return odds
    try:
        odds = exact_odds(root, budget or Budget())
    except TooCostlyError:
        if budget:
            raise
    odds = odds or normal_odds(root) or _simulated(root)
    if _bytes(odds) <= CACHE_BYTES:
        with _lock:
            _cache[root] = odds
    return odds


def _simulated(root: Node) -> Odds:
    from dicecalc.dice.simulation import simulated_odds  # numpy is slow to import.

    return simulated_odds(root)
