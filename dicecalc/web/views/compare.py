from itertools import combinations
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from dicecalc.dice.chances import Odds
from dicecalc.dice.contest import contest_of
from dicecalc.web import links
from dicecalc.web.charts.odds import comparison_chart
from dicecalc.web.forms.entries import Entry
from dicecalc.web.forms.fields import VIEWS, OddsViewForm
from dicecalc.web.pages import render_page
from dicecalc.web.panels.odds import Figures
from dicecalc.web.serving import work
from dicecalc.web.words.chances import Chance, chance, chance_between, method_note
from dicecalc.web.words.odds_table import bins_note, tables_of
from dicecalc.web.words.reading import reading

MOST_ROLLS = 6
DEFAULT_ROLLS = ["2d6", "1d12"]


class Rival(NamedTuple):
    entry: Entry
    reading: str
    odds: Odds
    figures: Figures
    note: str
    reaches: Chance | None


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    form = OddsViewForm(request.GET)
    form.full_clean()
    # A link leaves empty rows out; the form sends them, and each keeps its place.
    typed = request.GET.getlist("roll", DEFAULT_ROLLS)
    slots = [Entry.read(text) if text.strip() else None for text in typed[:MOST_ROLLS]]
    entries = [entry for entry in slots if entry]
    rivals = [_rival(entry, form) for entry in entries if entry.expression]
    context: dict[str, Any] = {
        "form": form,
        "slots": slots + [None] * (MOST_ROLLS - len(slots)),
        "left_out": len(typed[MOST_ROLLS:]),
        "most": MOST_ROLLS,
        "rivals": rivals,
        "export": links.query(("roll", rival.entry.text) for rival in rivals),
        "contests": [_contest(*pair) for pair in combinations(rivals, 2)],
    }
    if rivals:
        context |= _chart_and_table(rivals, form)
    rolls = [("roll", entry.text) for entry in entries] or [("roll", "")]
    query = links.query([*rolls, *form.view_parameters().items()])
    return render_page(request, "compare.html", context, query)


def _rival(entry: Entry, form: OddsViewForm) -> Rival:
    assert entry.expression
    odds, target = work.odds(entry.expression.root), form.chosen_target
    ends = (None, target) if form.chosen_view == "at_most" else (target, None)
    reaches = None if target is None else chance_between(odds, *ends)
    words = reading(entry.expression)
    return Rival(entry, words, odds, Figures.of(odds), method_note(odds), reaches)


def _chart_and_table(rivals: list[Rival], form: OddsViewForm) -> dict[str, Any]:
    view, target = form.chosen_view, form.chosen_target
    tables = tables_of([(rival.entry.title, rival.odds) for rival in rivals], view, target)
    rows = zip(*(table.rows for _, table in tables), strict=True)
    return {
        "chart": comparison_chart(tables, view, target),
        "bins_note": bins_note(tables[0][1].bins),
        "view_name": VIEWS[view],
        "rows": [(row[0].totals, [getattr(cell, view) for cell in row]) for row in rows],
    }


def _contest(first: Rival, second: Rival) -> tuple[str, str, list[Chance]]:
    """The chances that the first wins, that they tie, and that the second wins."""
    ours, theirs = first.odds, second.odds
    loses, ties, wins = contest_of(ours, theirs)
    can_win = theirs.min is None or ours.reaches_above(theirs.min)
    can_lose = theirs.max is None or ours.reaches_below(theirs.max)
    can_tie = ours.within_bounds(theirs.min, theirs.max)
    if ours.exact and theirs.exact and can_tie and not ties:
        # A float loses the tiniest ties; totals that interleave have none.
        can_tie = not (wins and loses) or not set(ours.totals).isdisjoint(theirs.totals)
    cases = [(wins, can_win), (ties, can_tie), (loses, can_lose)]
    uncertain = can_win + can_tie + can_lose > 1
    chances = [
        chance(
            (value if uncertain else 1) if possible else 0,
            *(ours, theirs),
            possible=possible,
            uncertain=uncertain,
        )
        for value, possible in cases
    ]
    return first.entry.title, second.entry.title, chances
