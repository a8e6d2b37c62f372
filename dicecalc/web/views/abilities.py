from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from dicecalc import dice
from dicecalc.dice import abilities as six
from dicecalc.dice.chances import Odds
from dicecalc.dice.notation.printer import node_text
from dicecalc.dice.tree import Node
from dicecalc.web import links
from dicecalc.web.charts.odds import comparison_chart
from dicecalc.web.forms.abilities import ABILITIES, AbilitiesForm
from dicecalc.web.pages import render_page, roll_number
from dicecalc.web.serving import work
from dicecalc.web.words.chances import Chance, chance, chance_between, estimated, method_note
from dicecalc.web.words.numbers import span
from dicecalc.web.words.odds_table import tables_of
from dicecalc.web.words.reading import reading
from dicecalc.web.words.result import MOST_DICE_SHOWN, Result, legend

METHODS = {
    "3d6": "3d6",
    "4d6dl1": gettext_lazy("4d6 less the lowest"),
    "5d6dl2": gettext_lazy("5d6 less two"),
    "2d6+6": "2d6+6",
    "2d10": "2d10",
}
_PER_TOTAL = 40_000


class Method(NamedTuple):
    score: Odds
    total: Odds
    modifiers: Odds
    sorted_averages: list[Fraction]
    top_score: Fraction

    @classmethod
    def of(cls, root: Node) -> "Method":
        score = work.odds(root)
        work.spend(_PER_TOTAL * len(score.totals))
        sums = work.odds(six.sum_of_scores(root)), work.odds(six.sum_of_modifiers(root))
        return cls(score, *sums, six.sorted_averages(score), six.chance_of_a_top_score(score))


class Standing(NamedTuple):
    ability: str
    score: int
    modifier: int
    percentile: Chance
    is_possible: bool


class Luck(NamedTuple):
    """Where a sum stands among all the sets that the method can give."""

    sum: int
    average: str
    lower: Chance
    same: Chance
    higher: Chance

    @classmethod
    def of(cls, odds: Odds, total: int) -> "Luck":
        ends = (None, total - 1), (total, total), (total + 1, None)
        return cls(
            total, estimated(odds.mean, odds), *(chance_between(odds, *each) for each in ends)
        )


@require_http_methods(["GET", "HEAD", "POST"])
def abilities(request: HttpRequest) -> HttpResponse:
    form = AbilitiesForm(request.POST or request.GET)
    methods = {text: _preset(text) for text in METHODS}
    context: dict[str, Any] = {"form": form, "settings_key": form.method_text}
    if form.expression:
        root = form.expression.root
        chosen = context["chosen"] = node_text(root)
        method = methods[chosen] = methods.get(chosen) or Method.of(root)
        context |= {
            "reading": reading(form.expression),
            "note": method_note(method.score) or method_note(method.total),
            "typed": _judged(method, form.scores),
        }
        if request.method == "POST":
            context |= _rolled(method, form.method_text) | {"rolled": roll_number(request)}
    named = [(str(METHODS.get(text, text)), each.score) for text, each in methods.items()]
    context |= {
        "scores": [
            (name, ABILITIES[name], form.data[name], name in form.errors) for name in ABILITIES
        ],
        "picks": [(text, name, form.query_with(text)) for text, name in METHODS.items()],
        "rows": [_row(text, each) for text, each in methods.items()],
        "chart": comparison_chart(tables_of(named)),
        "standard": six.STANDARD_ARRAY,
        "standard_total": sum(six.STANDARD_ARRAY),
        "modifiers": [
            (span(max(1, low), low + 1), six.score_modifier(low)) for low in range(0, 22, 2)
        ],
    }
    return render_page(request, "abilities/page.html", context, form.query_with(form.method_text))


@cache
def _preset(text: str) -> Method:
    return Method.of(dice.parse(text).root)


def _judged(method: Method, scores: dict[str, int]) -> dict[str, Any]:
    odds = method.score
    standings = [
        Standing(
            str(ABILITIES[name]),
            score,
            six.score_modifier(score),
            chance_between(odds, None, score),
            bool(chance_between(odds, score, score).value),
        )
        for name, score in scores.items()
    ]
    if len(scores) < six.SCORES:
        return {"standings": standings}
    return {
        "standings": standings,
        "total": Luck.of(method.total, sum(scores.values())),
        "modifiers": Luck.of(method.modifiers, sum(each.modifier for each in standings)),
    }


def _rolled(method: Method, text: str) -> dict[str, Any]:
    rolls = list(work.rolls(method.score.root, six.SCORES))
    results = [Result(roll, MOST_DICE_SHOWN // six.SCORES) for roll in rolls]
    scores = {name: roll.total for name, roll in zip(ABILITIES, rolls, strict=True)}
    judged = _judged(method, scores)
    return {
        "outcome": judged,
        "throws": list(zip(judged["standings"], results, strict=True)),
        "legend": legend(results),
        "keep_url": links.query({"method": text, **scores}),
    }


def _row(text: str, method: Method) -> dict[str, Any]:
    score = method.score
    can_top, can_miss = score.reaches_above(six.TOP_SCORE - 1), score.reaches_below(six.TOP_SCORE)
    return {
        "text": text,
        "name": METHODS.get(text, text),
        "average": score.mean,
        "sorted": method.sorted_averages,
        "top_score": chance(method.top_score, score, possible=can_top, uncertain=can_miss),
        "modifiers": method.modifiers.mean,
        "total": method.total.mean,
        "standard": chance_between(method.total, sum(six.STANDARD_ARRAY), None),
    }
