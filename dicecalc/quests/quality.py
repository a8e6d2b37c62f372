"""How well the model forecasts rows that it has not seen."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from dicecalc.quests.errors import QuestError
from dicecalc.quests.model import best_model
from dicecalc.quests.records import Records

FOLDS = 5
_ENOUGH_ROWS = 1400
_ROWS_PER_GROUP = 30
_MOST_GROUPS = 10


class Group(NamedTuple):
    forecast: float
    observed: float
    rows: int


class Quality(NamedTuple):
    rows: int
    accuracy: float
    base_accuracy: float  # Of always guessing the commoner outcome.
    auc: float
    skill: float  # The share of the base rate's squared error that the model removes.
    calibration: list[Group]


def held_out_quality(records: Records) -> Quality | None:
    """Cuts and slopes are both chosen without the rows that they are judged on.

    None if the rest of the rows are never enough to fit on.
    """
    order = np.random.default_rng(0).permutation(len(records.succeeded))
    order = order[np.argsort(records.succeeded[order], kind="stable")]  # Both outcomes in each.
    parts: list[pd.DataFrame] = []
    for fold in range(FOLDS):
        held, rest = order[fold::FOLDS], np.delete(order, np.s_[fold::FOLDS])
        with suppress(QuestError):
            model = best_model(
                Records(records.names, records.scores[rest], records.succeeded[rest])
            )
            chances = expit(model.log_odds(records.scores[held]))
            parts.append(pd.DataFrame({"forecast": chances, "observed": records.succeeded[held]}))
        if sum(map(len, parts)) >= _ENOUGH_ROWS:
            break
    return _judged(pd.concat(parts, ignore_index=True)) if parts else None


def _judged(held: pd.DataFrame) -> Quality:
    forecast, observed = held["forecast"], held["observed"]
    rate, wins = observed.mean(), observed.sum()
    rank_sum = forecast.rank()[observed == 1].sum()
    count = max(2, min(_MOST_GROUPS, len(held) // _ROWS_PER_GROUP))
    groups = held.groupby(pd.qcut(forecast.rank(method="first"), count, labels=False))
    return Quality(
        rows=len(held),
        accuracy=float(((forecast > 0.5) == observed).mean()),
        base_accuracy=float(max(rate, 1 - rate)),
        auc=float((rank_sum - wins * (wins + 1) / 2) / (wins * (len(held) - wins))),
        skill=float(1 - ((forecast - observed) ** 2).mean() / (rate * (1 - rate))),
        calibration=[
            Group(float(rows["forecast"].mean()), float(rows["observed"].mean()), len(rows))
            for _, rows in groups
        ],
    )
