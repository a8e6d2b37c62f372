from django.conf.urls.i18n import i18n_patterns
from django.urls import path, re_path

from dicecalc.web.serving import assets
from dicecalc.web.views import api, examples, faults, quests, site
from dicecalc.web.views.abilities import abilities
from dicecalc.web.views.calculator import calculator
from dicecalc.web.views.compare import compare
from dicecalc.web.views.export import odds_csv
from dicecalc.web.views.games import games
from dicecalc.web.views.notation import notation_guide
from dicecalc.web.views.roll_set import roll_set

urlpatterns = [
    path("healthz", site.health),
    *i18n_patterns(
        path("", calculator, name="calculator"),
        path("compare/", compare, name="compare"),
        path("set/", roll_set, name="set"),
        path("games/", games, name="games"),
        path("notation/", notation_guide, name="notation"),
        path("abilities/", abilities, name="abilities"),
        path("examples/", examples.index, name="examples"),
        path("examples/drop-lowest/", examples.drop_lowest, name="drop-lowest"),
        path("examples/<slug:slug>/", examples.example, name="example"),
        path("quests/", quests.quests, name="quests"),
        path("quests/example.csv", quests.example_csv, name="example-records"),
        path("odds.csv", odds_csv, name="csv"),
    ),
    path("api/odds", api.odds),
    path("api/roll", api.roll),
    path("qr.svg", site.qr_code, name="qr"),
    re_path(r"^language/(?P<code>[a-z]+)/(?P<rest>.*)$", site.switch_language),
    path("static/<str:version>/<str:name>", assets.serve),
]

handler400 = faults.bad_request
handler404 = faults.not_found
handler500 = faults.server_error
