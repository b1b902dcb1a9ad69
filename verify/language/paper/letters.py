"""Decides by its use whether a letter is a number, a function, a set or a constant."""

import re

from .arithmetic import Arithmetic, Atom
from .legend import readable
from .pieces import BRACKETS, Piece, Pieces, after, find, held, is_group, outer, sign_at, within
from .reach import ROUND, term_end
from .scope import whole_indices
from .symbols import GREEK, NAMED_OPERATORS
from .usage import are_arguments, bracket_after, has_mark, may_be_operator

_CONSTANTS = {"pi": "π is taken for 3.14159...", "e": "e is taken for Euler's number, 2.71828..."}
_SPECIAL = {
    "Phi": "Φ is taken for the normal distribution function",
    "Gamma": "Γ is taken for the gamma function",
    "kl": "kl is taken for the divergence between two coins, in nats",
}
_SPECIAL_LETTERS = {"Phi": ("Phi", "Φ"), "Gamma": ("Gamma", "Γ"), "kl": ("KL", "kl")}
_ORDERS = ("O", "o", "Ω", "Omega", "Θ", "Theta")
_NEVER_NEGATIVE = ("KL", "kl", "TV", "Var", "var", "V_bb")
_SET_SIGNS = ("∪", "∩", r"\setminus")


class Letters(Arithmetic):
    def name(self) -> str:
        """A name, or the value of a function that the prover does not know."""
        start, piece = self.at, self.pop()
        bracket = bracket_after(self.pieces, start)
        if bracket and self.is_applied(piece, start, bracket):
            return self.value(start, bracket)
        if piece.text == "oo":
            return "oo"
        if self.is_constant(piece, start):
            self.found.notes[_CONSTANTS[piece.text]] = None
            return piece.text
        if piece.text in NAMED_OPERATORS and self.next.kind == "name":
            alone = term_end(self.pieces, self.at) == self.at + 1
            if alone and self.setting.document:
                self.pop()
                return self.opaque(self.since(start), "value")
        operator = may_be_operator(self.pieces, start) and piece.letter not in self.usage.numbers
        if operator or self.acts_on_what_follows(piece):
            power = self.power(piece.text)
            product = f"{power}*{self.next.text if self.next.kind != 'sign' else '...'}"
            raise self.either(piece, product, f"an unknown function {piece.text}")
        if self.sees("^") and self.has_upper_index(piece):
            self.at = after(self.pieces, self.at + 1)
            return self.opaque(self.since(start), "value")
        base = piece.stem.partition("^")[0]
        if is_group(piece.above, "(") and base in self.usage.names and not self.setting.document:
            raise self.either(piece, f"the power {base}^{readable(piece.above)}", "an upper index")
        if has_mark(piece, "bold", "vec"):
            raise self.error(piece, f"{readable([piece])} is a vector, and a number is needed")
        if self.setting.document and piece.letter in self.usage.unreal:
            raise self.error(piece, f"{readable([piece])} is no real number")
        self.matrices |= {readable([piece])} if piece.letter in self.usage.matrices else set()
        if len(self.matrices) > 1:
            raise self.error(piece, f"{' and '.join(sorted(self.matrices))} are matrices")
        return self.variable(piece)

    def is_constant(self, name: Piece, at: int) -> bool:
        """π and e are constants, unless they are also used as no constant is."""
        if name.text not in _CONSTANTS or any(each.name == name.text for each in self.bound):
            return False
        usage, before = self.usage, self.pieces[at - 1] if at > 0 else None
        if name.text == "e" and sign_at(self.pieces, at + 1, "^"):
            return True
        if self.setting.document and name.text in usage.constrained:
            return False
        if name.text not in (*usage.applied, *usage.objects, *usage.ranges):
            return True
        if name.text == "e":
            return self.setting.document
        return bool(before and before.kind == "number")

    def is_applied(self, name: Piece, start: int, bracket: int) -> bool:
        """Whether the bracket after a name holds its arguments, and not a factor."""
        inside, usage = within(self.pieces, bracket), self.usage
        order = name.stem.partition("_")[0] in _ORDERS and not name.below
        if order and name.letter not in usage.numbers and self.pieces[bracket].means("("):
            raise self.error(name, f"O(·) {self.hides_constant}")
        number = name.letter in usage.numbers or self.is_constant(name, start)
        raised = sign_at(self.pieces, after(self.pieces, bracket), "^", "!")
        factor = number and raised and len(inside) > 1 and not find(inside, ",", ";", "mid")
        if are_arguments(inside) and not factor:
            if number and len(inside) == 1 and not self.setting.document:
                raise self.product_or_function(name, bracket)
            return True
        applied = name.letter in usage.applied or has_mark(name, "cal", "bb", "scr")
        if name.stem in ("Phi", "Φ", "Gamma", "Γ") or _is_word(name):
            applied = applied or not number
        needs_brackets = bool(find(inside, "+", "-")) or raised
        if applied and not number:
            return True
        if find(inside, "∇"):
            return True
        alike = [at for at, each in enumerate(self.pieces) if each.text == name.text]
        is_plain_here = any(not bracket_after(self.pieces, at) for at in alike)
        own = name.text in held(inside) or (bracket > start + 1 and number and is_plain_here)
        if needs_brackets and (own or (number and not applied)):
            return False
        if bracket > start + 1 and number and not applied:
            return False
        if self.setting.document and not raised and name not in self.operands:
            return True  # an opaque term stands for the product as well as for the value
        raise self.product_or_function(name, bracket)

    def product_or_function(self, name: Piece, bracket: int) -> Exception:
        shown, inside = name.text, readable(within(self.pieces, bracket))
        if bracket > self.at:
            shown = self.power(shown)
        cause = f"this could mean {shown}*({inside}) or an unknown function {name.text}"
        return self.error(name, f"{cause}; write the product's sign, or declare the function")

    def value(self, start: int, bracket: int) -> str:
        name, self.at = self.pieces[start], bracket
        self.skip_group()
        if name.text in self.setting.functions and bracket == start + 1:
            arguments = self.reading(within(self.pieces, bracket), self.arguments)
            self.found.functions[name.text] = None
            self.declare(name.text, [name], False)
            return Atom(f"{name.text}({arguments})")
        indices = whole_indices(within(self.pieces, bracket), ())
        if indices and self.pieces[start + 1].means("[") and not self.setting.document:
            self.declare(name.text, [name], False)
            return Atom(f"{name.text}[{', '.join(map(self.index, indices))}]")
        while self.sees("(") and len(within(self.pieces, self.at)) == 1:
            self.skip_group()
        least = "0" * (name.stem in _NEVER_NEGATIVE)
        return self.opaque(self.since(start), "value", least=least)

    def known_function(self) -> str:
        start, piece = self.at, self.pop()
        if piece.text in _SPECIAL and not self.is_special(piece):
            self.skip_group()
            name = Piece("name", piece.text, piece.column, piece.end, piece.text)
            least = "0" * (piece.text == "kl")
            return self.opaque([name, *self.since(start + 1)], "value", least=least)
        if piece.text in _SPECIAL:
            self.found.notes[_SPECIAL[piece.text]] = None
        if piece.text in ("min", "max") and self.sees(*BRACKETS):
            inside = within(self.pieces, self.at)
            if find(inside, ":", "mid", "…") or not find(inside, ","):
                self.skip_group()
                return self.opaque(self.since(start), "operator")
        if piece.text in self.setting.random:
            self.declare(piece.text, [Piece("name", piece.text, 0)], False)
        return self.call(piece)

    def is_special(self, function: Piece) -> bool:
        """Whether Φ, Γ or KL is the function that the prover knows, and not the paper's own."""
        inside, usage = within(self.pieces, self.at), self.usage
        letters = {each + mark for each in _SPECIAL_LETTERS[function.text] for mark in ("", "_")}
        if letters & (usage.numbers | usage.applied | usage.objects):
            return False
        if function.text == "kl":
            coins = all(name.stem[0].islower() for name in inside if name.kind == "name")
            written = self.text[function.column - 1 : function.end]
            pair = len(find(inside, ",", "‖")) == 1 and not any(map(self.usage.is_vector, inside))
            return coins and pair and ("kl" in written or not self.setting.document)
        halves = function.text == "Gamma" and bool(find(inside, "/", "frac"))
        return not find(inside, ",") and (halves or not self.setting.document)

    def acts_on_what_follows(self, name: Piece) -> bool:
        """Whether it is a word before a factor, as in ``cot x``. One like OPT may be a factor."""
        saved = self.at
        self.at = after(self.pieces, self.at + 1) if self.sees("^") else self.at
        follows = self.factor_follows() and not self.sees(*ROUND)
        plain = self.next.kind in ("name", "number")
        self.at = saved
        return _is_word(name) and follows and (plain or not name.stem.isupper())

    def has_upper_index(self, name: Piece) -> bool:
        """Whether a paper's superscript may be a label, as in ``V^\\pi`` and ``Y_i^m``."""
        power = within(self.pieces, self.at + 1)
        letters = [each for each in power if each.kind == "name"]
        if self.setting.document and name.letter in self.usage.iterates:
            return True
        if not letters or name.text == "e":
            return False
        if len(power) == 1 and (self.usage.is_set(power[0]) or power[0].stem in ("pi", "π")):
            return True
        indexed = bool(name.below) and name.stem[0].isupper()
        return self.setting.document and (indexed or self.usage.is_vector(name))

    def bars(self) -> str:
        """An absolute value, or the size of a set, which may be a length or a volume."""
        start, inside = self.at, within(self.pieces, self.at)
        if self.is_set(inside):
            self.skip_group()
            counted = len(inside) == 1 and inside[0].letter in self.usage.index_sets
            return self.opaque(self.since(start), "size", whole=counted)
        letters = {inside[at].letter for at in outer(inside) if inside[at].kind == "name"}
        if letters and letters <= self.usage.matrices:
            self.skip_group()
            return self.opaque(self.since(start), "value")  # a determinant
        return self.fence()

    def is_set(self, pieces: Pieces) -> bool:
        if is_group(pieces, r"\{") or find(pieces, *_SET_SIGNS):
            return True
        names = [pieces[at] for at in outer(pieces) if pieces[at].kind == "name"]
        if len(names) > 1 and all(map(self.usage.is_set, names)) and find(pieces, "-", "+"):
            return True  # a difference or a sum of sets
        whole = len(pieces) == 1 or is_group(pieces[1:], "(")
        named = whole and pieces[0].kind == "name" and self.usage.is_set(pieces[0])
        return named and (pieces[0].letter not in self.usage.numbers or pieces[0].stem[0].isupper())


def _is_word(name: Piece) -> bool:
    word = name.stem.partition("_")[0]
    return bool(re.fullmatch(r"[A-Za-z]{2,}\d*", word)) and word not in (*GREEK, "pi", "eps", "oo")
