"""Translates sums, products, powers and the known functions, with every product marked.

Where readers could differ on how far a fraction, a root or a logarithm reaches, it refuses.
"""

import re
from collections.abc import Callable

from ..parsing import MAX_NESTING
from .pieces import (
    BRACKETS,
    CHANCES,
    CLOSERS,
    FENCES,
    OPERATORS,
    PAIRS,
    RELATIONS,
    Piece,
    after,
    find,
    outer,
    sign_at,
    spelling,
    within,
)
from .scope import Scope, Setting
from .symbols import BARE_FUNCTIONS, is_latex

STARTS = (*PAIRS, *OPERATORS, *CHANCES, "𝟙", "frac", "binom", "sqrt", "∇", r"\#")
_MOST_FACTORS = 20_000
"""A part may be tried in two ways, so the factors that are read are counted, and limited."""
_TAG = r"[\d.]+|[a-h]|\(\d+\*[a-h]\)"


class Atom(str):
    """Text that needs no further brackets."""


def wrapped(text: str) -> Atom:
    simple = isinstance(text, Atom) or re.fullmatch(r"[\w.′]+(\[[^\[\]]*\])?", text)
    return Atom(text if simple else f"({text})")


class Arithmetic(Scope):
    """Recursive descent, one method for each level of binding."""

    def __init__(self, text: str, setting: Setting) -> None:
        super().__init__(text, setting)
        self.latex = setting.document or is_latex(text)
        self.nesting = self.work = 0
        self.operands: list[Piece] = []
        """Where a divisor starts, or an argument without brackets."""

    def formula(self) -> str:
        raise NotImplementedError

    def symbol(self) -> str:
        """A primary that is no number, bracket or known function."""
        raise NotImplementedError

    def whole_term(self) -> str:
        """The term that starts here, if it must be read as a whole, as ``w^T x`` must."""
        raise NotImplementedError

    def with_dots(self) -> str:
        """The sum that starts here, if it leaves out terms or factors, as in ``a + … + z``."""
        raise NotImplementedError

    def sum(self) -> str:
        if total := self.with_dots():
            return total
        total = self.term()
        while sign := self.take("+", "-"):
            total = f"{total} {sign} {self.term()}"
        return total

    def term(self) -> str:
        return self.factors()[0]

    def factors(self) -> tuple[str, str]:
        """A term, and its last factor with the sign before it, if it has several."""
        result, last = self.signed(), ""
        while True:
            piece = self.next
            if self.take("*"):
                if self.sees("+", "-") and self.text[piece.column - 1] in "*∗":
                    raise self.either(piece, f"{result}*({self.next.text}...)", "a star, ^*")
                last = f"*{self.signed()}"
            elif self.take("/"):
                self.operands.append(self.next)
                divisor = self.signed()
                if self.factor_follows():
                    more = self.factor()
                    readings = f"({result}/{divisor})*{more}", f"{result}/({divisor}*{more})"
                    raise self.either(piece, *readings)
                last = f"/{divisor}"
            elif self.factor_follows():
                last = f"*{self.juxtaposed(result)}"
            else:
                return result, last
            result += last

    def juxtaposed(self, before: str) -> str:
        piece = self.next
        if piece.after_gap:
            raise self.error(piece, "expected an operator, such as 'and'")
        factor = self.factor()
        if piece.text == "(" and self.is_tag(piece, factor):
            raise self.either(piece, f"{before}*{factor}", "the number of an equation")
        if re.search(r"(?<![\w^])[\d.]+$", before):
            if piece.kind == "number":
                raise self.error(piece, "expected an operator between two numbers")
            if piece.text == "frac" and re.fullmatch(r"\(\d+/\d+\)", factor):
                raise self.either(piece, f"{before}*{factor}", f"{before} + {factor}")
        lost_height = piece.text == "frac" or (piece.kind, piece.text) == ("number", factor)
        if lost_height and not self.latex:
            raise self.either(piece, f"{before}*{factor}", f"{before}^{factor}")
        return factor

    def is_tag(self, bracket: Piece, inside: str) -> bool:
        """Whether the bracket just read may number an equation or a step, as (3) and (2a) do."""
        last = not self.text[self.pieces[self.at - 1].end :].strip(" .,$")
        if self.text[bracket.column - 2].isspace() and re.fullmatch(_TAG, inside):
            return last or self.sees(*RELATIONS)
        return last and bool(re.fullmatch(r"[\d.]+", inside))

    def factor_follows(self) -> bool:
        return self.next.kind in ("number", "name", "function") or self.sees(*STARTS)

    def signed(self) -> str:
        signs = ""
        while sign := self.take("-", "+"):
            signs += sign
        return signs + self.factor() if signs else self.factor()

    def factor(self) -> str:
        self.work += 1
        if self.work > _MOST_FACTORS:
            raise self.error(self.next, "the formula is too intricate to read")
        if self.nesting >= MAX_NESTING:
            raise self.error(self.next, f"nesting is deeper than the limit of {MAX_NESTING}")
        self.nesting += 1
        try:
            return self.whole_term() or self.power(self.primary())
        finally:
            self.nesting -= 1

    def power(self, base: str) -> str:
        if self.sees_run("!", "!"):
            raise self.error(self.next, "there is no double factorial; for two, write (n!)!")
        if self.take("!"):
            base = Atom(f"factorial({base})")
        for script in "_^":
            if self.sees_run(script, "{", "+", "}"):
                self.at += 4
                base = Atom(f"max({base}, 0)")
        return f"{wrapped(base)}^{self.exponent(base)}" if self.take("^") else base

    def refuse_upper_index(self, base: str) -> None:
        """``(Ax)^{(t)}`` is more often an iterate or a derivative than a power."""
        if self.sees_run("{", "(", "", ")", "}"):
            raise self.either(self.next, f"{base}^{self.ahead(2).text}", "an upper index")

    def exponent(self, base: str) -> str:
        piece = self.next
        self.refuse_upper_index(base)
        if self.sees("{", "("):
            return wrapped(self.argument())
        if self.latex and self.ahead(1).kind != "number":
            raise self.either(piece, f"{base}^{{-...}}", f"the negative part of {base}")
        power = self.signed()
        if self.factor_follows() and self.next.kind != "function":
            more = self.factor()
            raise self.either(piece, f"{base}^({power}*{more})", f"{base}^{wrapped(power)}*{more}")
        return wrapped(power)

    def argument(self) -> str:
        """A group, or one number or name."""
        if self.take("{"):
            return wrapped(self.until("}", self.group))
        if self.next.kind == "name":
            return self.reading([self.pop()], self.primary)
        return self.primary()

    def primary(self) -> str:
        piece = self.next
        if not self.factor_follows():
            raise self.unexpected("expected a number, a name or a bracket")
        for run, meaning in ((("[", "", "]"), "floor"), ((r"\{", "", r"\}"), "fractional part")):
            if self.sees_run(*run) and spelling(self.pieces[self.at + 4 : self.at + 7]) != "{ + }":
                raise self.either(piece, self.ahead(1).text, f"its {meaning}")
        if piece.kind == "number":
            return self.pop().text
        if piece.means("{") and self.latex:
            self.refuse_hidden_bracket()
        if piece.means(*BRACKETS):
            return wrapped(self.until(BRACKETS[self.pop().text], self.group))
        if piece.means("frac", "binom", "sqrt"):
            return Atom(self.command(self.pop()))
        return self.symbol()

    def refuse_hidden_bracket(self) -> None:
        """Braces do not print, so ``x - {a + b}`` shows as x − a + b."""
        inside, end = within(self.pieces, self.at), after(self.pieces, self.at)
        if not any(find(inside, "+", "-")) or find(inside, "choose"):
            return
        opens = not self.at or sign_at(self.pieces, self.at - 1, "+", ",", *RELATIONS, *PAIRS)
        following = self.pieces[min(end, len(self.pieces) - 1)]
        closes = following.kind == "end" or following.means("+", "-", ",", *RELATIONS, *CLOSERS)
        if not (opens and closes):
            raise self.either(self.next, "a sum in brackets", "what is printed, which has none")

    def fence(self) -> str:
        opening = self.pop().text
        return Atom(f"{FENCES[opening]}({self.until(PAIRS[opening], self.sum)})")

    def until(self, closer: str, read: Callable[[], str]) -> str:
        inside = read()
        self.expect(closer)
        return inside

    def group(self) -> str:
        if extreme := self.extreme():
            return extreme
        inside = self.formula()
        if self.take(r"\over"):
            return Atom(f"({wrapped(inside)}/{wrapped(self.sum())})")
        return Atom(f"binomial({inside}, {self.sum()})") if self.take("choose") else inside

    def extreme(self) -> str:
        """A bracket's ``a ∨ b`` or ``a ∧ b``, if these are terms and no relation is near."""
        rest = [self.pieces[at] for at in outer(self.pieces, self.at)]
        signs = {piece.text for piece in rest if piece.means("∧", "∨", "+", "-", "in", *RELATIONS)}
        if signs not in ({"∧"}, {"∨"}) or rest[0].means("(", "not"):
            return ""
        parts = [self.term()]
        while self.take("∧", "∨"):
            parts.append(self.term())
        return Atom(f"{'min' if '∧' in signs else 'max'}({', '.join(parts)})")

    def arguments(self) -> str:
        parts = [self.formula()]
        while self.take(",", "‖"):
            parts.append(self.formula())
        return ", ".join(parts)

    def call(self, piece: Piece) -> str:
        name = piece.text
        base = f", {self.argument()}" if name == "log" and self.take("_") else ""
        name, base = ("log2", "") if base == ", 2" else (name, base)
        if self.text[piece.column - 1 : piece.end] == r"\log" and name == "log" and not base:
            if self.usage.binary_logs:
                name = "log2"
            else:
                self.found.notes["log is taken for the natural logarithm"] = None
        power = ""
        if self.take("^"):
            self.refuse_upper_index(name)
            power = wrapped(self.argument())
        if power.startswith("(-"):
            raise self.either(piece, f"1/{name}(...)", f"the inverse of {name}")
        if self.sees(*BRACKETS):
            inside = self.bracketed_argument(piece, name, base)
        elif name in (*BARE_FUNCTIONS, "sqrt", "asin", "acos", "atan"):
            inside = self.bare_argument(piece, name)
        else:
            raise self.error(self.next, f"expected the arguments of {name}, in brackets")
        value = Atom(f"{name}({inside}{base})")
        return f"{value}^{power}" if power else value

    def bracketed_argument(self, function: Piece, name: str, base: str) -> str:
        opening = self.pop()
        inside = self.until(BRACKETS[opening.text], self.arguments)
        if name == "sqrt" and not self.latex and re.search(" [-+] |^log", inside):
            self.refuse_running_on(function, wrapped(inside))
        if name not in ("log", "log2"):
            return inside
        if self.take("!"):
            inside = f"factorial({inside})"
        if self.take("^"):
            up = self.exponent(inside)
            readings = f"({name}({inside}{base}))^{up}", f"{name}(({inside})^{up}{base})"
            raise self.either(function, *readings)
        if opening.means("(") and self.sees("(") and re.search(" [-+] ", inside):
            self.refuse_running_on(function, wrapped(inside))
        return inside

    def bare_argument(self, function: Piece, name: str) -> str:
        """One factor. It ends at an operator or another function, and may not run on otherwise."""
        self.operands.append(self.next)
        inside = self.factor()
        if self.setting.document and name != "sqrt" and inside.isdigit():
            # Nobody means log(1)/d by "log 1/d", or log(2)*n by "log 2n".
            if inside == "1" and self.take("/"):
                inside = f"1/{self.factor()}"
            while self.next.kind == "name" and not self.next.after_gap and "/" not in inside:
                inside += f"*{self.factor()}"
        if function.text == "log2" and not self.latex:  # PDFs lose height
            raise self.either(function, f"log2({inside})", f"log({inside})^2")
        if name == "sqrt" and self.sees("+", "-"):
            rest = f" {self.next.text} ..."
            raise self.either(function, f"sqrt({inside}{rest})", f"sqrt({inside}){rest}")
        self.refuse_running_on(function, inside)
        return inside

    def refuse_running_on(self, function: Piece, inside: str) -> None:
        """What follows may be inside too. A PDF loses the bar of a root, so that takes in more."""
        name = function.text
        other = self.next.kind == "function" and (name == "sqrt") == (self.next.text == "sqrt")
        apart = other or self.sees(*OPERATORS, *CHANCES, "𝟙")
        if self.setting.document and self.pieces[self.at - 1].means(")"):
            # A paper's logarithm of a function's value ends with it, unless another one follows.
            valued = self.found.opaque.get(inside.partition("[")[0])
            another = self.next.kind == "name" and self.ahead(1).means("(")
            apart = apart or (valued is not None and not another)
        if self.sees("/") or (self.factor_follows() and not apart):
            more = (self.take("/") or "*") + self.signed()
            raise self.either(function, f"{name}({inside}{more})", f"{name}({inside}){more}")

    def command(self, piece: Piece) -> str:
        if piece.text == "sqrt":
            degree = self.until("]", self.sum) if self.take("[") else ""
            inside = self.argument()
            root = f"{wrapped(inside)}^(1/{wrapped(degree)})"
            if degree.isdigit() and int(degree[-1]) % 2 and not inside.isdigit():
                return f"ite({inside} >= 0, {root}, -(-{wrapped(inside)})^(1/{degree}))"
            return f"({root})" if degree else f"sqrt({inside})"
        above, below = self.argument(), self.argument()
        if piece.text == "binom":
            return f"binomial({above}, {below})"
        if re.match(r"d$|\(d[*^]", above) and below.startswith("(d*"):
            raise self.error(piece, "derivatives are not read")
        return f"({wrapped(above)}/{wrapped(below)})"
