from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from dicecalc import dice
from dicecalc.web import links
from dicecalc.web.catalogues import catalogue
from dicecalc.web.forms.bands import Band, bands_text
from dicecalc.web.pages import render_page
from dicecalc.web.panels.odds import band_chances
from dicecalc.web.serving.page_cache import cached_by_address


@require_safe
@cached_by_address
def games(request: HttpRequest) -> HttpResponse:
    groups = [(game["name"], map(_card, game["roll"])) for game in catalogue("games")["game"]]
    return render_page(request, "games.html", {"groups": groups})


def _card(roll: dict[str, Any]) -> dict[str, Any]:
    odds = dice.odds(roll["roll"])
    bands = [Band(band.get("low"), band.get("high"), str(band["text"])) for band in roll["bands"]]
    named, against = f"{roll['roll']} # {roll['name']}", roll.get("against", [])
    return roll | {
        "average": odds.mean,
        "bands": band_chances(odds, bands),
        "against": [(text, dice.odds(text).mean) for text in against],
        "url": links.page_url("calculator", roll=named, bands=bands_text(bands)),
        "compare_url": links.page_url("compare", roll=[named, *against]),
    }
