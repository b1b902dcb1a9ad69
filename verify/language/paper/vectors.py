"""Translates norms, inner products and transposes."""

import re

from .arithmetic import Atom, wrapped
from .letters import Letters
from .norms import axioms, signed_terms
from .pieces import (
    CHANCES,
    OPERATORS,
    Piece,
    Pieces,
    after,
    cut,
    every_name,
    find,
    held,
    is_group,
    outer,
    scripts,
    sign_at,
    spelling,
    within,
)
from .reach import term_end
from .scope import Uninterpreted
from .usage import are_arguments

_EXPONENT = "[a-df-z]|alpha|beta|gamma|[αβγ]"
_MAYBE_NO_NORM = r"(?<!\d)0|^\.|[-/]|frac|(?<![a-zA-Z])[pqr](?![a-zA-Z])"
"""Subscripts that may be below 1, where the triangle inequality fails."""


class Vectors(Letters):
    def norm(self) -> str:
        """Only a norm with no subscript, or with 2, is Euclidean."""
        start, inside = self.at, self.skip_group()
        bars = self.since(start)
        below, above, self.at = scripts(self.pieces, self.at)
        lowered = [Piece("sign", sign, bars[-1].column, bars[-1].end) for sign in "_{}"]
        whole = [*bars, *lowered[:2], *below, lowered[2]] if below else bars
        euclidean = spelling(below) == "2" or not (below or self.usage.dual_norm)
        plain = ""
        if euclidean and self.setting.interpreted and not any(map(self.may_be_matrix, inside)):
            plain = self.attempt(lambda: f"norm({self.vector(inside)})", any_error=True)
        plain = plain or self.other_norm(whole, inside, spelling(below))
        return f"{plain}^{wrapped(self.reading(above, self.sum))}" if above else Atom(plain)

    def other_norm(self, whole: Pieces, inside: Pieces, kind: str) -> str:
        """An opaque term. The axioms of a norm tie it to the formula's others of its kind."""
        exponent = re.fullmatch(_EXPONENT, kind)
        if not exponent and re.search(_MAYBE_NO_NORM, kind):
            return self.opaque(whole, "norm")
        factor = inside[0] if len(inside) == 2 and self.usage.is_vector(inside[1]) else None
        if factor and (
            factor.kind == "number" or (factor.stem.islower() and not _is_latin(factor))
        ):
            multiple = not self.usage.is_vector(factor)
            if multiple and (scalar := self.attempt(lambda: self.scalar([factor]), any_error=True)):
                norm = self.other_norm([whole[0], *whole[2:]], inside[1:], kind)
                return f"(abs({scalar})*{norm})"
        plain = self.opaque(whole, "norm")
        others = self.found.norms
        if not self.bound and not find(inside, *OPERATORS, *CHANCES) and plain not in others:
            alike = {name: terms for name, (other, terms) in others.items() if other == kind}
            others[plain] = kind, signed_terms(inside)
            for axiom in axioms(plain, others[plain][1], alike):
                self.require(f"{kind} >= 1 implies {axiom}" if exponent else axiom)
        return plain

    def may_be_matrix(self, piece: Piece) -> bool:
        capital = (
            piece.kind == "name" and piece.stem[0].isupper() and piece.letter in self.usage.vectors
        )
        return capital and piece.letter not in self.usage.multiplied

    def inner_product(self) -> str:
        start, parts = self.at, cut(self.skip_group(), ",")
        plain = ""
        if self.sees("_"):
            self.at = after(self.pieces, self.at + 1)
        elif len(parts) == 2 and self.setting.interpreted:
            plain = self.attempt(lambda: self.dot(*parts), any_error=True)
        return Atom(plain or self.opaque(self.since(start), "product"))

    def dot(self, left: Pieces, right: Pieces) -> str:
        return f"dot({self.vector(left)}, {self.vector(right)})"

    def whole_term(self) -> str:
        """A product of vectors, such as ``w^T x``, or a value such as ``(f - g)(x)``."""
        start, first = self.at, self.next
        if first.kind != "name" and not first.means("(", "[", "∇"):
            return ""
        mark = self.atom_end(self.pieces, start, powers=False)
        if first.means("(") and self.is_argument(mark):
            self.at = after(self.pieces, mark)
            return self.power(self.opaque(self.since(start), "value"))
        if dotted := self.dotted(mark):
            return dotted
        transposed = sign_at(self.pieces, mark, "⊤")
        second = mark + 1 if transposed else mark + 4
        if not transposed and spelling(self.pieces[mark:second]) != "^ { T }":
            return ""
        end = term_end(self.pieces, start)
        end = next(
            (at for at in outer(self.pieces[:end], second) if self.pieces[at].means("/")), end
        )
        left, right = self.pieces[start:mark], self.pieces[second:end]
        if not transposed and not self.is_transpose(left, right):
            return ""
        if not right:
            raise self.error(first, "a transposed vector is no number")
        self.at, plain = end, ""
        single = self.atom_end(right, 0) == len(right) and not self.may_be_matrix(right[0])
        if self.setting.interpreted and single and not first.stem[:1].isupper():
            plain = self.attempt(lambda: self.dot(left, right), any_error=True)
        return Atom(plain or self.opaque(self.since(start), "product"))

    def is_argument(self, at: int) -> bool:
        inside = within(self.pieces, at) if sign_at(self.pieces, at, "(") else ()
        tag = self.text[self.pieces[at].column - 2 :].startswith(" ") and not self.latex
        named = len(inside) == 1 and inside[0].kind == "name" and not tag
        return named or bool(find(inside, ","))

    def dotted(self, dot: int) -> str:
        """``w \\cdot x``, if one is a vector and the other may be."""
        if not sign_at(self.pieces, dot, "*") or self.pieces[dot + 1].kind == "end":
            return ""
        start, end = self.at, self.atom_end(self.pieces, dot + 1, powers=False)
        sides = self.pieces[start:dot], self.pieces[dot + 1 : end]
        vectors = [self.has_vector(side) for side in sides if not find(side, *OPERATORS, *CHANCES)]
        letters = [
            len(side) == 1 and side[0].kind == "name" and _is_latin(side[0]) for side in sides
        ]
        if len(vectors) < 2 or not any(vectors) or not all(map(max, vectors, letters)):
            return ""
        self.at, plain = end, ""
        if self.sees("^"):
            raise self.either(self.next, "a power of the inner product", "one of its last factor")
        if self.setting.interpreted and all(vectors) and not self.is_cross(self.pieces[dot]):
            plain = self.attempt(lambda: self.dot(*sides), any_error=True)
        return Atom(plain or self.opaque(self.since(start), "product"))

    def is_cross(self, sign: Piece) -> bool:
        """Whether it is a ×, which between vectors is neither a multiple nor an inner product."""
        return sign.means("*") and self.written([sign]).strip() in (r"\times", "×")

    def is_transpose(self, left: Pieces, right: Pieces) -> bool:
        """Whether a superscript T is a transpose. It is refused if it may as well be a power."""
        names = [piece for piece in left if piece.kind == "name"]
        if any(map(self.usage.is_vector, names)) or left[0].means("∇"):
            return True
        scalar = any(piece.kind == "number" for piece in left) or spelling(left) == "e"
        follows = bool(right) and (right[0].kind == "name" or right[0].means("(", "∇"))
        latin = any(map(_is_latin, names))
        if not scalar and follows and (latin or not self.setting.document):
            raise self.either(left[0], "a power, with \\cdot after it", "a transpose, ^\\top")
        return False

    def atom_end(self, pieces: Pieces, at: int, *, powers: bool = True) -> int:
        """The place after the factor that starts here."""
        first = pieces[at]
        if first.means(*OPERATORS, *CHANCES):
            return len(pieces)
        if first.means("∇") or first.kind == "function":
            rest = scripts(pieces, at + 1)[2]
            return self.atom_end(pieces, rest, powers=powers) if rest < len(pieces) else rest
        end = after(pieces, at)
        for _ in range(2 if first.means("frac") else first.means("sqrt")):
            end = after(pieces, end)
        if first.kind == "name" and sign_at(pieces, end, "("):
            factor = first.letter in self.usage.numbers and first.letter not in self.usage.applied
            if are_arguments(within(pieces, end)) or not factor or sign_at(pieces, at - 1, "∇"):
                end = after(pieces, end)
        return scripts(pieces, end)[2] if powers else end

    def vector(self, pieces: Pieces) -> str:
        """A sum of multiples of vectors. Any other vector in it is opaque."""
        plain, at = "", 0
        while at < len(pieces):
            sign = pieces[at].text if pieces[at].means("+", "-") else ""
            start = at + bool(sign)
            end = term_end(pieces, start)
            if end <= start or (at and not sign):
                raise self.error(pieces[at], "expected a vector")
            term = pieces[start:end]
            if (
                sign_at(pieces, end, "+", "-")
                and find(term, *OPERATORS, *CHANCES)
                and not is_group(term[-1:])
            ):
                self.refuse_later_terms(term, pieces[end:])
            multiple = self.attempt(lambda: self.multiple(term), any_error=True)  # noqa: B023
            multiple = multiple or self.opaque(term, "other", vector=True)
            plain, at = f"{plain} {sign} {multiple}" if at else f"{sign}{multiple}", end
        if not plain:
            raise self.error(self.next, "expected a vector")
        return plain

    def refuse_later_terms(self, term: Pieces, rest: Pieces) -> None:
        raise NotImplementedError

    def vector_sum(self, pieces: Pieces) -> str:
        raise NotImplementedError

    def multiple(self, term: Pieces) -> str:
        """Numbers, then one vector, and perhaps a divisor."""
        term, *divisors = cut(term, "/")
        if (
            not term
            or len(divisors) > 1
            or any(self.atom_end(d, 0) < len(d) for d in divisors if d)
        ):
            raise Uninterpreted("no multiple of a vector")
        if any(self.is_cross(term[at]) and held(term[:at]) for at in outer(term)):
            raise Uninterpreted("this may be a cross product")
        last = 0
        while (end := self.atom_end(term, last)) < len(term):
            last = end
        factors = term[: last - sign_at(term, last - 1, "*")]
        plain = self.one_vector(term[last:], alone=not any(map(_is_latin, every_name(factors))))
        plain = f"{self.scalar(factors)}*{plain}" if factors else plain
        return f"{plain}/{self.scalar(divisors[0])}" if divisors else plain

    def scalar(self, pieces: Pieces) -> str:
        for at in outer(pieces):
            capital = pieces[at].kind == "name" and pieces[at].stem[0].isupper()
            if (
                capital
                or pieces[at].means("∇", "⊤", "[")
                or self.has_vector(pieces[at : after(pieces, at)])
            ):
                raise Uninterpreted("this may be a matrix")
            if pieces[at].means("(") and any(
                n.stem[0].isupper() for n in every_name(within(pieces, at))
            ):
                raise Uninterpreted("this may be a matrix")
        return wrapped(self.reading(pieces, self.term))

    def has_vector(self, pieces: Pieces) -> bool:
        """Whether a vector stands here outside every norm, inner product and argument."""
        at = 0
        while at < len(pieces):
            piece, end = pieces[at], at + 1
            if piece.kind == "name":
                end = self.atom_end(pieces, at, powers=False)
            elif piece.means("<‖", "⟨", "<|", "_"):
                end = after(pieces, at + piece.means("_"))
            if (
                piece.means("∇")
                or piece.text.endswith("matrix")
                or (end == at + 1 and piece.kind == "name" and self.usage.is_vector(piece))
            ):
                return True
            at = end
        return False

    def one_vector(self, pieces: Pieces, *, alone: bool) -> str:
        first = pieces[0]
        if is_group(pieces, "(", "[", "{"):
            return f"({self.vector(within(pieces, 0))})"
        if first.means("sum"):
            return self.vector_sum(pieces)
        if first.means("frac") and self.has_vector(within(pieces, 1)):
            above, below = within(pieces, 1), pieces[after(pieces, 1) :]
            return f"(({self.vector(above)})/{self.scalar(below)})"
        if spelling(pieces) == "0":
            return "0"
        if len(pieces) == 1 and first.kind == "name":
            if self.usage.is_vector(first) or (alone and _is_latin(first)):
                return self.variable(first, vector=True)
        elif first.means("∇") or (first.kind == "name" and is_group(pieces[1:], "(")):
            return self.opaque(pieces, "other", vector=True)
        raise Uninterpreted("no vector")


def _is_latin(name: Piece) -> bool:
    letter = name.stem.partition("_")[0]
    return len(letter) == 1 and letter.isascii()
