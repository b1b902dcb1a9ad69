"""Typesets a checked formula as MathML. Nothing is reordered or simplified."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from html import escape
from itertools import pairwise

from markupsafe import Markup

from ...algorithms.errors import InputError
from ..language.functions import FUNCTIONS, Function
from ..language.parsing import parse
from ..language.terms import Term, apply, indices_of, subterms

_IMPLIES, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(10)

_RELATIONS = {"lt": "&lt;", "le": "≤", "eq": "=", "ne": "≠", "gt": "&gt;", "ge": "≥"}
_DIRECTIONS = {"lt": "up", "le": "up", "gt": "down", "ge": "down", "eq": "level"}
_CONSTANTS = {"pi": "π", "e": "e", "oo": "∞", "true": "true", "false": "false"}
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau phi "
    "chi psi omega Delta Theta Lambda Phi Psi Omega"
)
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξρστφχψωΔΘΛΦΨΩ", strict=True))
_SUBSCRIPTED = re.compile(r"([^\W\d_]+)(?:_(\w+)|(\d+))")
_WORD = re.compile(r"(<m(sub|sup|over)[^>]*>)?<mi>[^<]{2}")
_TALL = ("<mfrac", "<mtable", "<msubsup", "<munder")
_RANGING = {"sum": "∑", "product": "∏", "maximum": "max", "minimum": "min"}
_OPEN = (*_RANGING, "limit")
"""These would seem to take in a factor that follows them."""
_THIN = '<mspace width="0.17em"></mspace>'


def typeset(
    text: str, beside: Iterable[str] = (), aliases: Mapping[str, str] | None = None
) -> Markup:
    """A formula as MathML in pieces, between which a line may break.

    Text that is no formula stays text. ``beside`` holds the formulas shown with this one: two
    names among them never get the same symbol. ``aliases`` gives names to set in place of others.

    >>> print(typeset("epsilon^2"))
    <math displaystyle="true"><msup><mi>ε</mi><mn>2</mn></msup></math>
    """
    try:
        root = _parse(text)
    except InputError:
        return Markup.escape(text)
    clauses: list[list[str]] = [[]]
    for piece in _Setter(_symbols([text, *beside], aliases or {})).pieces(root):
        clauses[-1].append(f'<math displaystyle="true">{piece}</math>')
        if piece.endswith((_text("and"), _text("or"), _sign("⟹"))):
            clauses.append([])
    lines = ["<wbr>".join(clause) for clause in clauses]
    kept_together = "".join(f'<span class="clause">{line}</span>' for line in lines)
    return Markup(kept_together if len(lines) > 1 else lines[0])


def formulas_in(text: str) -> list[str]:
    """The statements of a text in symbols, which semicolons part. A text in words has none.

    >>> formulas_in("x > 0; x < 1"), formulas_in("x > 0; so it is positive")
    (['x > 0', 'x < 1'], [])
    """
    parts = text.split("; ")
    try:
        return parts if all(parse(part).is_formula for part in parts) else []
    except InputError:
        return []


def _parse(text: str) -> Term:
    """A checked formula may say that an integral exists, which a user's statement cannot."""
    return parse(text, {"exists": partial(apply, "exists")} if "exists(" in text else None)


@lru_cache(maxsize=1024)  # each formula of a claim is asked about for every other one
def _names(text: str) -> frozenset[str]:
    try:
        return frozenset(part.name for part in subterms(_parse(text)) if part.name)
    except InputError:
        return frozenset()


def _symbols(texts: list[str], aliases: Mapping[str, str]) -> dict[str, str]:
    names = {name for text in texts for name in _names(text)}
    free = {name: alias for name, alias in aliases.items() if alias not in names}
    symbols = {name: _symbol(free.get(name, name)) for name in names}
    uses = Counter(symbols.values())
    return {name: symbol if uses[symbol] == 1 else _word(name) for name, symbol in symbols.items()}


def _symbol(name: str) -> str:
    """``epsilon`` is ε, and ``r0``, ``p_min`` and ``UB_h`` have subscripts. Words stay words."""
    found = _SUBSCRIPTED.fullmatch(name)
    stem = _GREEK.get(found[1], found[1]) if found else ""
    if not found or not (len(stem) == 1 or stem.isupper() or stem == "er"):
        return _word(_GREEK.get(name, name.strip("_").replace("_", "\N{NO-BREAK SPACE}") or name))
    base, index = _word(stem), found[2] or found[3]
    if index == "hat":
        return f'<mover accent="true">{base}<mo stretchy="false">^</mo></mover>'
    if index in ("prime", "star"):
        return f"<msup>{base}<mo>{'′' if index == 'prime' else '∗'}</mo></msup>"
    return f"<msub>{base}{f'<mn>{index}</mn>' if index.isdigit() else _symbol(index)}</msub>"


def _word(name: str) -> str:
    upright = ' mathvariant="normal"' if name in tuple("ΓΔΘΛΦΨΩ") else ""
    return f"<mi{upright}>{escape(name)}</mi>"


@dataclass(frozen=True)
class _Setter:
    symbols: Mapping[str, str]

    def pieces(self, node: Term, least: int = _IMPLIES) -> list[str]:
        """The term, cut after each sign that no bracket encloses."""
        if _binding(node) < least:
            return [_fenced("".join(self.pieces(node)))]
        op, args = node.op, node.args
        if op == "implies":
            return _joined(_sign("⟹"), [self.pieces(part, _OR) for part in args])
        if op == "or":
            return _joined(_text("or"), [self.pieces(part, _NOT) for part in args])
        if op == "and":
            return _joined(_text("and"), list(self._chains(args)))
        if op in _RELATIONS:
            return _joined(_sign(_RELATIONS[op]), [self.pieces(part) for part in args])
        if op in ("add", "sub"):
            parts = [self.pieces(args[0]), *(self.pieces(part, _PRODUCT) for part in args[1:])]
            return _joined(_sign("+" if op == "add" else "−"), parts)
        return [self._unbroken(node)]

    def row(self, node: Term, least: int = _IMPLIES) -> str:
        """The term as one element."""
        inside = "".join(self.pieces(node, least))
        return f"<mrow>{inside}</mrow>" if node.args else inside

    def _chains(self, parts: tuple[Term, ...]) -> Iterator[list[str]]:
        """Joins ``a < b and b ≤ c`` into a chain, as the text does."""
        chain = self.pieces(parts[0], _AND)
        for before, part in pairwise(parts):
            way = _DIRECTIONS.get(part.op)
            if way and way == _DIRECTIONS.get(before.op) and before.args[1] == part.args[0]:
                chain = _joined(_sign(_RELATIONS[part.op]), [chain, self.pieces(part.args[1])])
            else:
                yield chain
                chain = self.pieces(part, _AND)
        yield chain

    def _unbroken(self, node: Term) -> str:
        op, args = node.op, node.args
        match op:
            case "variable":
                return self.symbols[node.name]
            case "number" if node.value.denominator > 1 and "/" in str(node):
                top, bottom = node.value.as_integer_ratio()
                return f"<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>"
            case "number":
                return f"<mn>{node!s}</mn>"
            case "mul":
                return self._product(args)
            case "div":
                return f"<mfrac>{self.row(args[0])}{self.row(args[1])}</mfrac>"
            case "pow":
                return f"<msup>{self.row(args[0], _ATOM)}{self.row(args[1])}</msup>"
            case "sqrt":
                return f"<msqrt>{self.row(args[0])}</msqrt>"
            case "neg":
                return f'<mo form="prefix">−</mo>{self.row(args[0], _PRODUCT)}'
            case "not":
                return f'<mo form="prefix">¬</mo>{self.row(args[0], _ATOM)}'
            case "integer":
                return f"{self.row(args[0])}<mo>∈</mo><mi>ℤ</mi>"
            case "exists":
                return f"{self.row(args[0])}{_text('exists')}"
            case "ite":
                return self._cases(node)
            case "integral":
                body, variable, start, end = args
                sign = f"<msubsup><mo>∫</mo>{self.row(start)}{self.row(end)}</msubsup>"
                differential = f'{_THIN}<mi mathvariant="normal">d</mi>{self.row(variable)}'
                return f"{sign}{self.row(body, _PRODUCT)}{differential}"
            case "call":
                indices = "<mo>,</mo>".join(map(self.row, indices_of(node)))
                rest = "<mo>,</mo>".join(map(self.row, args[1 + len(indices_of(node)) :]))
                name = self.symbols[args[0].name]
                head = f"<msub>{name}<mrow>{indices}</mrow></msub>" if indices else name
                return head + (_fenced(rest) if rest else "")
            case "norm" | "dot":
                return _fenced(
                    "<mo>,</mo>".join(map(self.row, args)), "‖‖" if op == "norm" else "⟨⟩"
                )
            case "sum" | "product" | "maximum" | "minimum":
                body, variable, start, end = args
                below = f"<mrow>{self.row(variable)}<mo>=</mo>{self.row(start)}</mrow>"
                sign = f"<mo>{_RANGING[op]}</mo>{below}{self.row(end)}"
                return f"<munderover>{sign}</munderover>{self.row(body, _PRODUCT)}"
            case "limit":
                below = f"<mrow>{self.row(args[1])}<mo>→</mo>{self.row(args[2])}</mrow>"
                return f"<munder><mo>lim</mo>{below}</munder>{self.row(args[0], _PRODUCT)}"
            case "factorial":
                return f'{self.row(args[0], _ATOM)}<mo lspace="0" rspace="0">!</mo>'
            case "binomial":
                return _fenced(
                    f'<mfrac linethickness="0">{self.row(args[0])}{self.row(args[1])}</mfrac>'
                )
            case "log_base":
                return f"<msub><mi>log</mi>{self.row(args[1])}</msub>{_fenced(self.row(args[0]))}"
        if not args:
            return f"<mi>{_CONSTANTS[op]}</mi>"
        inside = "<mo>,</mo>".join(map(self.row, args))
        record = FUNCTIONS.get(op) or Function("forall" if op == "always" else op)
        if record.fences:
            return _fenced(inside, record.fences)
        name, _, index = (record.symbol or record.name).partition("_")
        head = f"<msub>{_word(name)}<mn>{index}</mn></msub>" if index else _word(name)
        return head + _fenced(inside)

    def _product(self, factors: tuple[Term, ...]) -> str:
        """Factors stand side by side, unless that would read as a number, a word or a call."""
        if any(factor.op in _OPEN for factor in factors[:-1]):
            rows = (self.row(f, _ATOM if f.op in _OPEN else _PRODUCT) for f in factors)
            return "<mo>·</mo>".join(rows)
        parts = [self.row(factors[0], _SUM if _starts_with_minus(factors[0]) else _PRODUCT)]
        for before, factor in pairwise(factors):
            left, right = _edge(before, -1), _edge(factor, 0)
            call = left.name and _binding(right) < _PRODUCT
            if call or right.op in ("number", "div") or any(map(self._is_word, (left, right))):
                parts.append("<mo>·</mo>")
            elif left.args or (right.args and (left.name or _binding(right) >= _POWER)):
                parts.append(_THIN)
            parts.append(self.row(factor, _PRODUCT))
        return "".join(parts)

    def _is_word(self, node: Term) -> bool:
        return bool(node.name and _WORD.match(self.symbols[node.name]))

    def _cases(self, node: Term) -> str:
        lines = []
        while node.op == "ite":
            condition, then, node = node.args
            lines.append((self.row(then), _text("if") + self.row(condition)))
        lines.append((self.row(node), _text("otherwise")))
        rows = "".join(f"<mtr><mtd>{value}</mtd><mtd>{when}</mtd></mtr>" for value, when in lines)
        return f"<mrow><mo>{{</mo><mtable>{rows}</mtable></mrow>"


def _binding(node: Term) -> int:
    """How tightly the typeset term holds together. A looser one needs brackets."""
    if node.op in (*_RELATIONS, "integer", "exists"):
        return _COMPARISON
    if node.op == "number" and "/" in str(node):
        return _FRACTION
    if node.op == "mul" and _starts_with_minus(node):
        return _SUM
    levels = {
        **{"implies": _IMPLIES, "or": _OR, "and": _AND, "not": _NOT},
        **{"add": _SUM, "sub": _SUM, "neg": _SUM, "ite": _SUM},
        **{"mul": _PRODUCT, "integral": _PRODUCT, "div": _FRACTION, "pow": _POWER},
        **{**dict.fromkeys(_OPEN, _PRODUCT), "factorial": _POWER},
    }
    return levels.get(node.op, _ATOM)


def _starts_with_minus(node: Term) -> bool:
    return node.op == "neg" or (node.op == "mul" and _starts_with_minus(node.args[0]))


def _edge(node: Term, side: int) -> Term:
    """The first (0) or last (-1) thing that a reader sees of a factor."""
    if node.op in ("mul", "neg") or (node.op == "pow" and side == 0):
        inner = node.args[side]
        return _edge(inner, side) if _binding(inner) >= _PRODUCT else inner
    return node


def _joined(sign: str, parts: list[list[str]]) -> list[str]:
    pieces = list(parts[0])
    for part in parts[1:]:
        pieces[-1] += sign
        pieces += part
    return pieces


def _sign(symbol: str) -> str:
    return f'<mo form="infix">{symbol}</mo>'


def _text(word: str) -> str:
    space = '<mspace width="0.6em"></mspace>'
    return f"{space}<mtext>{word}</mtext>{space}"


def _fenced(inside: str, fences: str = "()") -> str:
    fixed = "" if any(tag in inside for tag in _TALL) else ' stretchy="false"'
    left, right = (f'<mo lspace="0" rspace="0"{fixed}>{fence}</mo>' for fence in fences)
    return f"<mrow>{left}{inside}{right}</mrow>"
