from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from dicecalc.web import links
from dicecalc.web.catalogues import catalogue
from dicecalc.web.pages import render_page
from dicecalc.web.panels.examples import EXAMPLES


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render_page(request, "examples/index.html", {"examples": catalogue("examples").items()})


@require_safe
def example(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in EXAMPLES:
        raise Http404
    work_out, parameter, choices, default = EXAMPLES[slug]
    picked = {str(choice): choice for choice in choices}.get(
        request.GET.get(parameter, ""), default
    )
    context = {"parameter": parameter, "choices": choices, "picked": picked}
    query = links.query({parameter: picked} if parameter else {})
    return render_page(
        request, f"examples/{slug}.html", frame(slug) | context | work_out(picked), query
    )


def frame(slug: str) -> dict[str, object]:
    """The title, the question and the way on."""
    examples = catalogue("examples")
    later = list(examples.items())[list(examples).index(slug) + 1 :]
    return {"page": "examples", "example": examples[slug], "next": later[0] if later else None}
