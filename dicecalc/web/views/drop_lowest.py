from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from dicecalc.dice.drop_lowest import DropLowest
from dicecalc.web import links
from dicecalc.web.charts.odds import comparison_chart
from dicecalc.web.forms.fields import WholeNumber
from dicecalc.web.pages import render_page
from dicecalc.web.serving import work
from dicecalc.web.views.examples import frame
from dicecalc.web.words.odds_table import bins_note, tables_of

DEFAULTS = {"dice": "4", "sides": "6", "drop": "1"}
MOST = 100
MOST_THROWS_COUNTED = 250_000
_MOST_ROWS = 12
_PER_TERM = 3_000
_PER_COUNTED_DIE = 200


class DropLowestForm(forms.Form):
    dice = WholeNumber(1, MOST, required=True, label=gettext_lazy("Number of dice"))
    sides = WholeNumber(1, MOST, required=True, label=gettext_lazy("Sides"))
    drop = WholeNumber(0, MOST, required=True, label=gettext_lazy("Dice to drop"))

    def clean_drop(self) -> int:
        drop: int = self.cleaned_data["drop"]
        if drop >= self.cleaned_data.get("dice", MOST + 1):
            raise forms.ValidationError(gettext("Drop fewer dice than you roll, or none are left."))
        return drop


@require_safe
def drop_lowest(request: HttpRequest) -> HttpResponse:
    form = DropLowestForm({name: request.GET.get(name, each) for name, each in DEFAULTS.items()})
    context = frame("drop-lowest") | {"form": form}
    if form.is_valid():
        context |= _derivation(DropLowest(**form.cleaned_data))
    query = links.query({**form.data, **form.cleaned_data})
    return render_page(request, "examples/drop-lowest.html", context, query)


def _derivation(case: DropLowest) -> dict[str, Any]:
    is_countable = case.throws <= MOST_THROWS_COUNTED
    work.spend(_PER_TERM * case.sides * case.drop)
    work.spend(_PER_COUNTED_DIE * case.throws * case.dice if is_countable else 0)
    every, fewer = f"{case.dice}d{case.sides}", f"{case.dice - case.drop}d{case.sides}"
    roll = f"{every}dl{case.drop}"
    odds = {text: work.odds_for(text) for text in (roll, every, fewer)}
    tables = tables_of(list(odds.items()))
    rows: list[tuple[int, int] | None] = list(enumerate(case.points_by_face, start=1))
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS // 2 : -3] = [None]
    checks = [(gettext("The calculator’s exact odds"), odds[roll].mean)]
    if is_countable:
        checks.append((gettext("Counting every throw"), case.counted_average()))
    return {
        "case": case,
        "rows": rows,
        "digits": len(str(case.average.numerator)),
        "checks": [(name, average, average == case.average) for name, average in checks],
        "is_countable": is_countable,
        "roll": roll,
        "every": every,
        "fewer": fewer,
        "fewer_average": odds[fewer].mean,
        "chart": comparison_chart(tables),
        "bins_note": bins_note(tables[0][1].bins),
    }
