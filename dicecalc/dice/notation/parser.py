"""Recursive descent from text to a tree.

    roll       = comparison ["#" name]
    comparison = sum [("<" | "<=" | "=" | ">=" | ">") sum]
    sum        = product {("+" | "-" | space) product}
    product    = signed {("*" | " x " | "/" | "//") signed}
    signed     = ("-" | "+") signed | atom ["[" label "]"]
    atom       = term | number | "(" comparison ")" | function "(" list ")" | group
    group      = "{" list "}" selections

Written by hand because spaces carry meaning here, and each refusal offers its own rewrites.
"""

import re
from dataclasses import dataclass

from dicecalc.dice import tree
from dicecalc.dice.errors import Code, DiceError, Suggestion
from dicecalc.dice.limits import MAX_NESTING
from dicecalc.dice.notation import terms
from dicecalc.dice.notation.scanner import Scanner, tidy_label
from dicecalc.dice.tree import Dice, Node, Number

_FUNCTION = re.compile(r"(ceil|floor|max|min) *\(")
_OPERAND = re.compile(rf"[0-9({{]|{terms.DIE.pattern}|{_FUNCTION.pattern}")
_FACTOR = re.compile(r"\*|//?|x(?=[ 0-9({]|[dntwk][0-9])")
_DIGIT_GROUP = re.compile(r"[0-9]{3}(?![0-9])")
_UP_TO_SELECTIONS = re.compile(rf"{terms.DIE.pattern}.*?(?={terms.SELECT.pattern})")


@dataclass(slots=True)
class _Scope:
    """One comparison: where it starts, and whether dice have been counted in it."""

    start: int
    counts: bool = False


class Parser:
    def __init__(self, text: str) -> None:
        self.scanner = Scanner(text)
        self.nesting = 0
        self.rounding = "down"
        self.scope = _Scope(0)

    def expression(self) -> tree.Expression:
        scanner = self.scanner
        if scanner.char in ("", "#"):
            raise DiceError(Code.EMPTY)
        root = self._comparison()
        if scanner.char == "#":
            return tree.Expression(root, tidy_label(scanner.typed[scanner.next + 1 :]))
        if scanner.char:
            raise scanner.unexpected()
        return tree.Expression(root)

    def _comparison(self) -> Node:
        outer, self.scope = self.scope, _Scope(self.scanner.next)
        node = self._sum()
        if self.scanner.char and (sign := self.scanner.comparison()):
            node = tree.Comparison(node, sign, self._sum())
        self.scope = outer
        return node

    def _sum(self) -> Node:
        scanner = self.scanner
        parts = [self._product()]
        after_space = False
        while scanner.char:
            if scanner.take_char("-"):
                parts.append(tree.Negative(self._product()))
            elif scanner.take_char("+"):
                parts.append(self._product())
                after_space = False
            elif scanner.sees(_OPERAND):
                self._check_space_means_plus(parts, after_space)
                parts.append(self._product())
                after_space = True
            else:
                break
        return tree.Sum(tuple(parts)) if len(parts) > 1 else parts[0]

    def _check_space_means_plus(self, parts: list[Node], after_space: bool) -> None:
        """A link turns `+` into a space. After a bare number, only other such spaces show that."""
        scanner = self.scanner
        last = parts[-1]
        while isinstance(last, tree.Negative | tree.Product):
            last = tree.children(last)[-1]
        after_number = isinstance(last, Number) and scanner.text[scanner.end - 1] != ")"
        gap = scanner.end, scanner.next
        is_digit_group = scanner.sees(_DIGIT_GROUP) and scanner.text[scanner.end - 1].isdigit()
        splits_number = is_digit_group and scanner.char == "0"  # As in "1d1 000".
        if scanner.spaced and (after_space or not after_number) and not splits_number:
            return
        added, multiplied = scanner.edited(gap, "+"), scanner.edited(gap, "*")
        span = scanner.next, scanner.next + 1
        if is_digit_group:
            raise DiceError(Code.MISSING_OPERATOR, span, [scanner.edited(gap, ""), added])
        if scanner.spaced and (repeated := self._as_repeats(last)):
            raise DiceError(Code.REPEAT_OR_ADD, (self.scope.start, span[1]), [repeated, added])
        raise DiceError(Code.MISSING_OPERATOR, span, [added, multiplied])

    def _as_repeats(self, last: Node) -> Suggestion | None:
        """The rest of the text, rolled as many times as the number that opens the text."""
        scanner = self.scanner
        opens = re.fullmatch(r" *[0-9]+ *x? *", scanner.text[: scanner.next])
        if opens and isinstance(last, Number) and scanner.sees(terms.DIE):
            return Suggestion(scanner.typed[scanner.next :].strip(), last.value)
        return None

    def _product(self) -> Node:
        scanner = self.scanner
        start = scanner.next
        first = self._signed()
        factors = []
        while scanner.char in ("*", "/", "x"):
            is_spaced = scanner.sees(terms.SPACED_TIMES)
            if not (found := scanner.take(_FACTOR)):
                break
            if found[0] == "x" and not is_spaced and (repeated := self._as_repeats(first)):
                guesses = (repeated, scanner.edited(found.span(), "*"))
                raise DiceError(Code.REPEAT_OR_MULTIPLY, found.span(), guesses)
            factors.append(tree.Factor(self.rounding if "/" in found[0] else "*", self._signed()))
        return tree.Product(first, tuple(factors), (start, scanner.end)) if factors else first

    def _signed(self) -> Node:
        scanner = self.scanner
        while scanner.take_char("+"):
            pass
        if scanner.char == "-":
            self._descend()
            scanner.take_char("-")
            negative = tree.Negative(self._signed())
            self.nesting -= 1
            return negative
        if not scanner.sees(terms.DIE):
            return self._labelled(self._atom())
        term = terms.read_term(scanner)
        if term.tally:
            self._check_counts(term)
        node = self._labelled(term)
        if scanner.end != term.span[1]:
            self._refuse_modifier_after_label(term)
        return node

    def _check_counts(self, term: Dice) -> None:
        """`5+1d20>=15` may count the die or test the total."""
        scanner, scope = self.scanner, self.scope
        start, end = term.span
        written = scanner.text[start:end]
        leads = not scanner.text[scope.start : start].strip(" +")
        if leads or scope.counts or "cs" in written or (term.tally and term.tally.failure):
            scope.counts = True
            return
        sign = start + len(re.sub(r" *[<>=≤≥]+[ 0-9-]+$", "", written))
        tested = scanner.edited((scope.start, sign), f"({scanner.typed[scope.start : sign]})")
        counted = scanner.edited(term.span, f"({scanner.typed[start:end]})")
        raise DiceError(Code.COUNT_OR_TOTAL, (sign, end), [tested, counted])

    def _refuse_modifier_after_label(self, term: Dice) -> None:
        scanner = self.scanner
        start, end = term.span
        selections = _UP_TO_SELECTIONS.match(scanner.text, start, end)
        terms.refuse_late_modifier(scanner, selections.end() if selections else end, end)
        if not term.tally and (found := scanner.sees(terms.TALLY)):
            counted = scanner.typed[start:end] + found[0] + scanner.typed[end : scanner.end]
            tested = f"({scanner.typed[self.scope.start : scanner.end]})"
            guesses = [
                scanner.edited((self.scope.start, scanner.end), tested),
                scanner.edited((start, found.end()), counted),
            ]
            raise DiceError(Code.COUNT_OR_TOTAL, found.span(), guesses)

    def _labelled(self, node: Node) -> Node:
        scanner = self.scanner
        if scanner.char != "[":
            return node
        start = scanner.next
        end = scanner.text.find("]", start)
        if end < 0:
            raise DiceError(Code.UNCLOSED, (start, start + 1), [scanner.typed.strip() + "]"])
        scanner.move_to(end + 1)
        label = tidy_label(scanner.typed[start + 1 : end])
        return tree.Labelled(node, label) if label else node

    def _atom(self) -> Node:
        scanner = self.scanner
        if scanner.char not in ("(", "{") and not scanner.sees(_FUNCTION):
            return Number(scanner.number())
        self._descend()
        start = scanner.next
        node: Node
        if scanner.take_char("("):
            node = self._comparison()
            scanner.close(")", start)
        elif function := scanner.take(_FUNCTION):
            node = self._function(function[1], function.end() - 1)
        else:
            scanner.take_char("{")
            node = tree.Group(self._members("}", start), terms.read_selections(scanner))
        self.nesting -= 1
        return node

    def _function(self, name: str, opened_at: int) -> Node:
        if name in ("max", "min"):
            selection = tree.Select(keep=True, highest=name == "max", number=1)
            members = self._members(")", opened_at)
            return tree.Group(members, (selection,), "max" if selection.highest else "min")
        outer, self.rounding = self.rounding, "up" if name == "ceil" else "down"
        inner = self._comparison()
        self.scanner.close(")", opened_at)
        self.rounding = outer
        return tree.Rounded(name, inner)

    def _members(self, bracket: str, opened_at: int) -> tuple[Node, ...]:
        members = [self._comparison()]
        while self.scanner.take_char(","):
            members.append(self._comparison())
        self.scanner.close(bracket, opened_at)
        return tuple(members)

    def _descend(self) -> None:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            start = self.scanner.next
            raise DiceError(Code.TOO_DEEP, (start, start + 1), limit=MAX_NESTING)
