"""The way in: typed text to a checked tree."""

from dicecalc.dice.errors import Code, DiceError, Suggestion
from dicecalc.dice.limits import MAX_LENGTH
from dicecalc.dice.notation.checks import check
from dicecalc.dice.notation.parser import Parser
from dicecalc.dice.tree import Expression


def parse(text: str) -> Expression:
    """Raises DiceError, whose suggestions are all known to parse."""
    try:
        return _parse(text)
    except DiceError as error:
        error.suggestions = list(filter(_works, dict.fromkeys(error.suggestions)))
        raise


def _parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise DiceError(Code.TOO_LONG, (MAX_LENGTH, len(text)), limit=MAX_LENGTH)
    expression = Parser(text).expression()
    check(expression.root, text)
    return expression


def _works(suggestion: Suggestion) -> bool:
    try:
        _parse(suggestion.text)
    except DiceError:
        return False
    return suggestion.times > 0
