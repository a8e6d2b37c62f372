from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from dicecalc.dice import DiceError
from dicecalc.dice.limits import MAX_DICE, MAX_NUMBER, MAX_REPEATS, MAX_SIDES
from dicecalc.dice.roller import check_repeats
from dicecalc.dice.tree import Expression
from dicecalc.web import links
from dicecalc.web.forms.bands import Bands, bands_text
from dicecalc.web.forms.fields import (
    Choice,
    Field,
    NotationError,
    OddsViewForm,
    WholeNumber,
    link_text,
    read_notation,
)
from dicecalc.web.forms.simple_roll import RULES, SimpleRoll

DEFAULT = SimpleRoll(2, 6)
_BLANK = dict.fromkeys(SimpleRoll._fields, "")


class CalculatorForm(OddsViewForm):
    """The roll comes from the notation or from the fields, and the other one follows it."""

    dice = WholeNumber(1, MAX_DICE, required=True, label=gettext_lazy("Number of dice"))
    sides = WholeNumber(1, MAX_SIDES, required=True, label=gettext_lazy("Sides"))
    modifier = WholeNumber(-MAX_NUMBER, MAX_NUMBER, initial=0, label=gettext_lazy("Modifier"))
    rule = Choice(RULES)
    exploding = forms.BooleanField(required=False)
    roll = Field()
    bands = Bands(label=gettext_lazy("Named results"))
    times = WholeNumber(1, MAX_REPEATS, initial=1, label=gettext_lazy("Rolls at once"))
    many = WholeNumber(1, MAX_REPEATS)  # A button's: it overrides `times` for one roll.

    def __init__(self, data: QueryDict) -> None:
        sent = {name: str(data[name]) for name in data}
        self.typed = _notation_wins(sent)
        self.expression: Expression | None = None
        super().__init__(DEFAULT.values | sent)
        self.full_clean()
        self.data = {**self.data, **self.followers}

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if self.typed:
            for name in SimpleRoll._fields:
                self.errors.pop(name, None)
        elif not self._compose():
            return cleaned
        try:
            self.expression = read_notation(cleaned["roll"] or "")
            check_repeats(self.expression.root, self.repeats)
        except ValidationError as error:
            self.add_error("roll", error)
        except DiceError as error:
            self.add_error("times", NotationError(error, ""))
        return cleaned

    def _compose(self) -> bool:
        self.cleaned_data["roll"] = ""
        if any(name in self.errors for name in SimpleRoll._fields):
            return False
        simple = SimpleRoll(*(self.cleaned_data[name] for name in SimpleRoll._fields))
        if not simple.leaves_dice:
            self.add_error("dice", gettext("Dropping the lowest takes at least two dice."))
            return False
        self.cleaned_data["roll"] = self.data["roll"] = simple.text  # type: ignore[index]
        return True

    @property
    def repeats(self) -> int:
        return int(self.cleaned_data.get("many") or self.cleaned_data.get("times", 1))

    @cached_property
    def simple(self) -> SimpleRoll | None:
        return SimpleRoll.of(self.expression.root) if self.expression else None

    @cached_property
    def followers(self) -> dict[str, str]:
        """New values for the inputs that the roll did not come from."""
        if self.typed:
            return self.simple.values if self.simple else _BLANK
        return {"roll": str(self.kept("roll") or "")}

    @property
    def steps_aside(self) -> bool:
        return self.typed and self.simple is None

    @cached_property
    def roll_text(self) -> str:
        typed = self.data.get("roll", "")
        return link_text(self.expression, typed) if self.expression else typed

    @cached_property
    def result_parameters(self) -> dict[str, object]:
        """The settings that a result belongs to."""
        simple, named = self.simple, self.expression and self.expression.name
        roll: dict[str, object] = {"roll": self.roll_text}
        if simple and not (named or simple.rule or simple.exploding):
            roll = {"dice": simple.dice, "sides": simple.sides, "modifier": simple.modifier}
        elif not (self.typed or self.expression):
            roll = {name: self.data[name] for name in SimpleRoll._fields[:3]}
            roll |= {name: self.data[name] or None for name in SimpleRoll._fields[3:]}
        bands = self.data["bands"] if "bands" in self.errors else bands_text(self.kept("bands"))  # type: ignore[arg-type]
        return roll | {"target": self.kept("target"), "bands": bands or None}

    @cached_property
    def query(self) -> str:
        times = self.kept("times")
        return links.query(
            self.result_parameters
            | self.view_parameters()
            | {"times": None if times == 1 else times}
        )


def _notation_wins(sent: dict[str, str]) -> bool:
    if "roll" not in sent:
        return False
    if not any(sent.get(name) for name in ("dice", "sides")):
        return True
    if sent["roll"] != sent.get("shown"):
        return bool(sent["roll"].strip())
    # Without JavaScript, the notation stays as it was shown while the fields are edited.
    try:
        simple = SimpleRoll.of(read_notation(sent["roll"]).root)
    except ValidationError:
        return False
    return simple is not None and simple.values == {name: sent.get(name, "") for name in _BLANK}
