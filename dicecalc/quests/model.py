"""The segmented logistic regression, with the pair of cuts that has the best AIC."""

import warnings
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Any, NamedTuple

import numpy as np
from scipy.special import chdtrc, expit
from statsmodels.discrete.discrete_model import Logit

from dicecalc.quests.errors import Code, QuestError
from dicecalc.quests.records import ROWS_PER_PARAMETER, Records
from dicecalc.quests.segments import Hinge, HingeFinder, Segments, candidate_cuts
from dicecalc.quests.table import Floats

Z_95 = 1.959964
_FITTED_IN_FULL = 3
_MOST_TRIED = 10
_ROWS_AT_ONCE = 10_000
# A slope this uncertain, per standard deviation, is on its way to infinity.
_WILDEST_ERROR = 100


class Forecast(NamedTuple):
    chance: float
    low: float
    high: float


@dataclass(frozen=True)
class Model:
    segments: Segments
    weights: Floats
    covariance: Floats
    aic: float
    p_value: float  # Of all the slopes together, against none.
    lowest: Floats
    highest: Floats

    def _terms(self, scores: Floats) -> Floats:
        """Past the scores in the records, the effect is held level rather than guessed."""
        return self.segments.terms(np.clip(scores, self.lowest, self.highest))

    def log_odds(self, scores: Floats) -> Floats:
        return self._terms(scores) @ self.weights

    def forecasts(self, scores: Floats) -> list[Forecast]:
        """For each row of scores, with a 95% interval."""
        terms = self._terms(scores)
        middle = terms @ self.weights
        reach = Z_95 * np.sqrt(((terms @ self.covariance) * terms).sum(axis=1))
        chances = expit([middle, middle - reach, middle + reach]).T.clip(1e-12, 1 - 1e-12)
        return [Forecast(*row) for row in chances.tolist()]

    @property
    def cuts(self) -> list[float]:
        return sorted({cut for _, cut in self.segments.hinges})


def fit(records: Records, hinges: list[Hinge], start: Floats | None = None) -> Model | None:
    """None if some slope has no finite best value."""
    scores = records.scores
    segments = Segments.of(scores, hinges)
    try:
        with warnings.catch_warnings(action="ignore"):  # Each has its check below.
            logit = Logit(
                records.succeeded, segments.terms(scores), check_rank=False, hasconst=True
            )
            result: Any = logit.fit(start, disp=False, tol=1e-6)
            if np.abs(result.resid_response).max() < 0.5:
                raise QuestError(Code.SEPARATED)
            if not (result.mle_retvals["converged"] and result.bse.max() < _WILDEST_ERROR):
                return None
    except np.linalg.LinAlgError:
        return None
    aic = 2 * len(result.params) - 2 * result.llf
    ends = scores.min(axis=0), scores.max(axis=0)
    return Model(
        segments,
        result.params,
        result.cov_params(),
        aic,
        _p_value(records, aic, len(result.params)),
        *ends,
    )


def _p_value(records: Records, aic: float, parameters: int) -> float:
    rate = records.succeeded.mean()
    without = -2 * len(records.succeeded) * (rate * np.log(rate) + (1 - rate) * np.log(1 - rate))
    return float(chdtrc(parameters - 1, max(0, without - (aic - 2 * parameters))))


def best_model(records: Records) -> Model:
    best = fit(records, [])
    if best is None:
        raise QuestError(Code.SEPARATED)
    finder, most = HingeFinder(records.scores), records.rarer_count // ROWS_PER_PARAMETER
    pairs = (tuple(finder.at(pair)) for pair in combinations(candidate_cuts(records.scores), 2))
    choices = [each for each in dict.fromkeys(pairs) if 0 < len(each) < most - len(records.names)]
    # Fitting every pair would take seconds. The ranking is an approximation that improves near
    # the answer, so it is made around the straight model and then around the best one so far.
    for wanted in (1, _FITTED_IN_FULL) if choices else ():
        ranked = _ranked(records, best, choices)[:_MOST_TRIED]
        models = filter(None, (fit(records, list(hinges), start) for hinges, start in ranked))
        best = min([best, *islice(models, wanted)], key=lambda model: model.aic)
    return best


def _ranked(
    records: Records, around: Model, choices: list[tuple[Hinge, ...]]
) -> list[tuple[tuple[Hinge, ...], Floats]]:
    """Each choice after one Newton step, best first. One pass over the rows serves them all."""
    every = replace(around.segments, hinges=tuple(sorted(set().union(*choices))))
    plain = 1 + len(records.names)
    places = {hinge: plain + index for index, hinge in enumerate(every.hinges)}
    gram, moments = np.zeros((plain + len(places),) * 2), np.zeros(plain + len(places))
    for start in range(0, len(records.scores), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        terms, log_odds = every.terms(records.scores[rows]), around.log_odds(records.scores[rows])
        chances = expit(log_odds)
        variances = chances * (1 - chances)
        moments += terms.T @ (variances * log_odds + records.succeeded[rows] - chances)
        terms *= np.sqrt(variances)[:, None]
        gram += terms.T @ terms
    scored: list[tuple[float, tuple[Hinge, ...], Any]] = []
    for hinges in choices:
        kept = [*range(plain), *(places[hinge] for hinge in hinges)]
        weights = np.linalg.solve(
            gram[np.ix_(kept, kept)] + 1e-8 * np.eye(len(kept)), moments[kept]
        )
        scored.append((2 * len(kept) - float(weights @ moments[kept]), hinges, weights))
    return [(hinges, weights) for _, hinges, weights in sorted(scored, key=lambda each: each[0])]
