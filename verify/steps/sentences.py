"""What the words around a formula make of it: a hypothesis, a case, a claim, an aim or nothing.

A formula gets its role from the last cue before it in its sentence. A wrong role can cost a proof
or give a false alarm. It cannot hide: each fact that a proof uses is shown with its line.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ..document.pieces import Block, Display, Inline, Piece, Reference, Words

Role = Literal["hypothesis", "condition", "reason", "claim", "aim", "mention"]
"""A ``condition`` follows "if" or "for". An ``aim`` is yet to be shown. A ``mention`` is not
asserted, like the formula that defines an event."""

_FORMULA, _DISPLAY, _REFERENCE, _OTHER = "\ue000", "\ue001", "\ue002", "\ue003"
_MARKS = re.compile("[\ue000-\ue003]")
_MATHS = f"[{_FORMULA}{_DISPLAY}]"
_CUES: dict[Role, str] = {
    "claim": r"then|we (have|get|obtain|see|find|know|conclude)|therefore|thus|hence|so|impl\w+"
    r"|gives?|yields?|holds?|follows|not(e|ice)|observe|recall|means|with (high )?prob\w+|w\.p"
    r"|(?<!that )(?<!which )satisf(y|ies)|has|is (at most|bounded|given)|becomes|shows|guarantees",
    "reason": r"since|because|as(?! follows)|us(e[sd]?|ing)|facts?|follows from|due to",
    "condition": r"if|when(ever)?|case|for(?! (some|example|instance))|provided|given|as long as"
    r"|(first|now|next) (treat|handle)|focus on",
    "hypothesis": r"let(ting)?|suppos\w+|assum\w+|fix(ing)?|tak(e|ing)|set(ting)?(?! of)|put(ting)?"
    r"|choos\w+|choice|pick(ing)?|defin(e[ds]?|ing)|denot\w+|where|with|such that|satisfying"
    r"|consider|writ(e|ing)|substituting|for some",
}
_CUE = re.compile("|".join(rf"\b(?P<{role}>{cue})\b" for role, cue in _CUES.items()), re.I)
_AIM = re.compile(
    r"\b((?<!easy )(?<!hard )(?<!difficult )(?<!forward )(?<!simple )(?<!trivial )"
    r"((to|will|shall|we|now|first|next|us|must) (show|prove|establish|verify|ensure|argue)"
    r"|to (see|check) (that|why))|(our|the) (aim|task)|by showing|suffices?|sufficient to|enough to"
    r"|we (want|need|wish|claim|require|would like)|goal|whether)\b",
    re.IGNORECASE,
)
_MENTION = re.compile(
    r"\b(events?( \W)? (that|where|in which|when)|(probability|chance) (that|of)|for which|unless"
    r"|(set|number|fraction) of(?! \w+ (is|are))|cannot|can't|never|impossible|no \S+( \S+)? such"
    r"|(not|\w+n't) (true|the case|have|necessarily|known?|clear|claim|assume|imply|follow|mean)"
    r"|until|(stops?|terminates?) (once|when|if)|equality (holds )?at"
    r"|hopes?|conjectures?|(checks|tests) that|(two|three|four) cases(?=:)"
    r"|neither|either|if and only if|iff|instead of)\b",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(
    rf"(?<!see )(?<!see, )\b(for (example|instance)|as an example|e\.g)\b(?!\W*{_REFERENCE})", re.I
)
_ENDS_MENTION = re.compile(r"\b(then|we (have|get|obtain)|is|therefore|thus|hence|so)\b", re.I)
_END = re.compile(
    r"(?<!\bi\.e)(?<!\be\.g)(?<!\b[Ee]q)(?<!\bw\.p)(?<!\bs\.t)(?<!\bal)(?<!\bcf)(?<!\b[a-z]\.[a-z])"
    rf"[.?!]\s+(?![a-z])|\n(?!\s*(?:{_DISPLAY}|[a-z]))|(?<={_DISPLAY})\s*(?=[A-Z])|(?={_OTHER})"
    rf"|(?<={_OTHER})"
)
_PARAGRAPH = re.compile(r"\n\s*(?=[A-Z])")
_OPENS_CASE = re.compile(
    rf"\W*•\W*{_FORMULA}\s*:|"
    r"\W*((now|next|first|second|finally|but|and|however|so|then|thus|therefore|hence|similarly"
    r"|conversely|otherwise|else|instead|on the other hand|note that|in|the|consider|suppose"
    r"|base|\w+ case|\(?\w\))\W+)*(if|when|whenever|case)\b"
    r"|\W*((first|now|next|finally|conversely|instead|on the other hand)\W+(we )?(suppose|assume)"
    r"|(suppose|assume) (first|now|next|instead))\b",
    re.IGNORECASE,
)
_FOR_ALL = re.compile(
    rf"\bfor (all|any|each|every)( [a-z-]+){{0,2}}\s*"
    rf"({_FORMULA}[^\w{_FORMULA}]*(and |with |such that |satisfying )?)*$",
    re.IGNORECASE,
)
_SPECIAL_BEFORE = re.compile(
    r"\b(some|there (is|are|exists?)|at least one|most|many|even|odd|large|small|other|first|last"
    r"|(sub-?)?optimal|good|bad|active|all but)( [a-z-]+){0,2}\s*$"
    r"|\bfor (all|any|each|every) (?!real|posit|non-?neg|natural|fixed|const|element|event|agent"
    r"|component|interval|variable|trial|polynomial|given)[a-z-]+(ent|ant|ble|ed|ing|al|ive|ous)"
    r"( [a-z]+)?\s*$",
    re.IGNORECASE,
)
_SPECIAL_AFTER = re.compile(
    r"\s*((be|is|denotes?) the|(is |be )?(even|odd|sufficiently|large|small)|(in|at|for) which)\b"
)
_NARROWED = re.compile(
    r"\s*((in|from|on|within) (the|an?|some|this)|close to|near|outside|except|other than|whose"
    rf"|belonging|(that|which) (is|are|has|have|satisf\w+|lies?))\b|\s*in {_FORMULA}"
)
_YIELDS = re.compile(
    r"\b(returns|outputs|finds|produces|computes|constructs|(obtain|find|construct)) [^,;]{0,60}$"
)
_GENERALISES = re.compile(
    r"\b(general case|(for|of) general|(remov|drop|lift)\w* th\w+ (\w+ )?(assumption|restriction))",
    re.IGNORECASE,
)
_LIKELY = re.compile(
    r"\b(with (\w+ )?prob\w*|w\.(h\.)?p)\b(?!\W*(one|1)\b(?!\s*[-/]))"
    r"|\b(on|under) th\w+ (\w+ )?event",
    re.IGNORECASE,
)
_PREMISES = re.compile(
    r"\W*(let|suppose|assume)\b((?!\b(then|we|it|its|there|probability|w\.p)\b).)*",
    re.I | re.DOTALL,
)
_OTHERWISE = re.compile(r"\W*(otherwise|else|if not|in the (other|remaining) case)\b", re.I)
_ENDS_CASES = re.compile(
    r"\b((both|either|all|any|each|these|two|three) (\w+ )?cases?|contradict\w+|absurd"
    r"|in general|general case|induct\w+ (step|hypothesis)|conversely"
    r"|(other|reverse|converse) direction)",
    re.IGNORECASE,
)
_EXPLAINS = re.compile(
    r"\b(first|second|third|fourth|last|final|above|penultimate) (\w+ )?"
    r"((in)?equalit|step|line|equation|transition)|^\W*(here|this (follows|holds|is because))\b"
    r"|\(\w{1,3}\) (follows|holds|is|uses)",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"((\\[a-zA-Z]+|[a-zA-Z])(_\w)?\s*,?\s*){1,6}")
_KINDS = {
    "positive": "> 0",
    "negative": r"\ge 0",
    "real": r"\in \mathbb{R}",
    "integer": r"\in \mathbb{Z}",
    "natural": r"\in \mathbb{N}",
}
_SIGNED = "positive|non-?negative"
_KIND = rf"(?<![\w-])(({_SIGNED}) )?(reals?|integers?|natural|constants?|numbers?|{_SIGNED})"
_LIST = rf"([ ,]|and|{_FORMULA})*"
_DECLARED_AFTER = re.compile(rf"{_LIST}(be|is|are) (an? |any |two )?{_KIND}(?![ -](semi|def|val))")
_DECLARED_BEFORE = re.compile(rf"{_KIND}( numbers?)?{_LIST}$")


@dataclass(frozen=True)
class Formula:
    """A formula of a sentence, and its role there. ``cue`` is the word that gave it that."""

    piece: Inline | Display
    role: Role
    cue: str
    for_all: tuple[str, ...]
    """The formulas of the sentence that follow "for all"."""
    is_premise: bool
    """Whether its sentence starts with "let" or "suppose", and has not yet come to "then"."""
    trails: bool
    """Whether a claim comes before it in the sentence, as in "a ≤ b if c > 0"."""
    is_likely: bool
    """Whether its sentence says that it holds with some probability, or on an event."""
    ranges: tuple[str, ...] = ()
    """What its sentence supposes of letters, as in "for x > 0" and "for positive x"."""
    is_passing: bool = False
    """Whether it may not outlast its sentence, as in "equality holds when x = 1"."""


@dataclass(frozen=True)
class Sentence:
    """A sentence. In ``words``, a mark stands for each formula and reference."""

    words: str
    pieces: tuple[Piece, ...]

    @cached_property
    def formulas(self) -> list[Formula]:
        """Its formulas, with their roles."""
        found: list[Formula] = []
        marked = list(zip(_MARKS.finditer(self.words), self.pieces, strict=True))
        for_all = tuple(
            piece.latex.removeprefix(r"\forall")
            for mark, piece in marked
            if isinstance(piece, Inline)
            and piece not in self.special
            and (
                _FOR_ALL.search(self.words[: mark.start()][-60:])
                or piece.latex.startswith(r"\forall")
            )
        )
        for_all += tuple(f"{p.latex} {kind}" for p, kind in self.declarations if p.latex in for_all)
        for_all = (
            ()
            if self.says(r"\bfor (all|any|each|every)\b.*\bthere (exists?|is|are)\b")
            else for_all
        )
        for mark, piece in marked:
            if isinstance(piece, Inline | Display):
                before, after = self.words[: mark.start()], self.words[mark.end() :]
                role, cue = _role(before, after, piece)
                claims = (each for each in found if each.role == "claim" and _relates(each.piece))
                trails = cue == "implies that" or any(claims)
                is_premise = bool(_PREMISES.fullmatch(before))
                is_likely = bool(_LIKELY.search(self.words))
                formula = Formula(piece, role, cue, for_all, is_premise, trails, is_likely)
                found.append(replace(formula, is_passing=_is_passing(formula, before, after)))
        supposed = (f for f in found if f.role in ("condition", "hypothesis"))
        ranges = [f.piece.latex for f in supposed if isinstance(f.piece, Inline)]
        ranges += [f"{piece.latex} {kind}" for piece, kind in self.declarations]
        return [replace(formula, ranges=tuple(ranges)) for formula in found]

    @cached_property
    def special(self) -> list[Inline]:
        """The letters that its words keep to some values, as "for some t" and "for even t" do."""
        return [
            piece
            for mark, piece in zip(_MARKS.finditer(self.words), self.pieces, strict=True)
            if isinstance(piece, Inline)
            and (
                _SPECIAL_BEFORE.search(self.words[: mark.start()][-60:])
                or _SPECIAL_AFTER.match(self.words, mark.end())
                or (
                    _NARROWED.match(self.words, mark.end())
                    and _LETTERS.fullmatch(piece.latex)
                    and _FOR_ALL.search(self.words[: mark.start()][-60:])
                )
            )
        ]

    @property
    def has_proviso(self) -> bool:
        """Whether a condition follows a formula, be it only in words: "when n is even"."""
        return self.says(rf"{_MATHS}\s*,?\s*(only )?(if|when|whenever|provided|as long as)\b")

    def declared(self, kind: str) -> list[Inline]:
        """The letters of which it says that they are of a kind, given as a pattern."""
        after = re.compile(rf"{_LIST}(be|is|are) ([\w.-]+,? ){{0,4}}({kind})")
        before = re.compile(rf"({kind}){_LIST}$")
        return [
            piece
            for mark, piece in zip(_MARKS.finditer(self.words), self.pieces, strict=True)
            if isinstance(piece, Inline)
            and _LETTERS.fullmatch(piece.latex)
            and (
                after.match(self.words, mark.end())
                or before.search(self.words[: mark.start()][-80:])
            )
        ]

    @property
    def references(self) -> list[str]:
        """The labels to which it refers. A citation is an empty one."""
        return [piece.label for piece in self.pieces if isinstance(piece, Reference)]

    @property
    def opens_case(self) -> bool:
        """Whether it starts with "if", "when" or "case"."""
        return bool(_OPENS_CASE.match(self.words))

    @property
    def is_otherwise(self) -> bool:
        """Whether it turns to the opposite of the case before."""
        return bool(_OTHERWISE.match(self.words))

    @property
    def ends_cases(self) -> bool:
        """Whether it speaks of what holds whatever the case."""
        opens = self.says(r"\b(suppose|assume|by|towards|for a)\b.{0,24}contradiction")
        return bool(_ENDS_CASES.search(self.words)) and not opens

    @property
    def generalises(self) -> bool:
        """Whether it turns from a special case to the general one."""
        return bool(_GENERALISES.search(self.words))

    @property
    def restates(self) -> bool:
        """Whether it puts the sentence before it in another form."""
        return self.says(r"\bequivalent|^\W*(rearranging|that is|in other words)\b")

    @property
    def dismisses_case(self) -> bool:
        """Whether it says that there is nothing to show in its case."""
        return self.says(
            r"\b(trivial\w*|obvious|vacuous\w*|nothing to|are done|immediate|is clear)\b"
        )

    @property
    def draws_together(self) -> bool:
        """Whether it goes on from more than the case at hand, as "Summing over all t" does."""
        return self.says(r"\b(summing|sum (up|over)|taking (the )?expect\w+|putting|in summary)\b")

    @property
    def explains(self) -> bool:
        """Whether it gives the reasons for the display before it."""
        return bool(_EXPLAINS.search(self.words)) and _DISPLAY not in self.words

    @property
    def declarations(self) -> list[tuple[Inline, str]]:
        """Letters of which it says in words what they are, each with that as LaTeX."""
        found = []
        marks = list(_MARKS.finditer(self.words))
        for mark, piece in zip(marks, self.pieces, strict=True):
            if isinstance(piece, Inline) and _LETTERS.fullmatch(piece.latex):
                after = _DECLARED_AFTER.match(self.words, mark.end())
                before = _DECLARED_BEFORE.search(self.words[: mark.start()][-80:])
                words = (after or before or [""])[0].lower()
                found += [(piece, latex) for word, latex in _KINDS.items() if word in words]
        return found

    def says(self, pattern: str) -> bool:
        """Whether its words match."""
        return bool(re.search(pattern, self.words, re.IGNORECASE))


def sentences(pieces: Sequence[Piece]) -> Iterator[Sentence]:
    """The pieces as sentences. A block within this one stands alone."""
    others = iter(piece for piece in pieces if not isinstance(piece, Words))
    text = "".join(map(_as_text, pieces))
    for words in _END.split(_PARAGRAPH.sub("\n¶", text)):
        if words and words.strip(" ¶\n"):
            yield Sentence(words, tuple(next(others) for _ in _MARKS.findall(words)))


def _as_text(piece: Piece) -> str:
    match piece:
        case Words(text):
            return _MARKS.sub("", text)
        case Inline(latex):
            return _FORMULA + ". " * latex.endswith(".") + "," * latex.endswith(",")
        case Display():
            return f" {_DISPLAY} "
        case Block():
            return _OTHER
    return _REFERENCE


def _relates(piece: Inline | Display) -> bool:
    return bool(
        re.search(r"[=<>≤≥]|\\(le|ge|leq|geq|leqslant|geqslant|in|neq?)(?![a-z])", piece.latex)
    )


def _role(before: str, after: str, piece: Inline | Display) -> tuple[Role, str]:
    if found := _last(_EXAMPLE, before):
        return "mention", found[0]
    if (found := _last(_MENTION, before)) and not _ENDS_MENTION.search(before, found.end()):
        return "mention", found[0]
    if re.search(rf"{_MATHS}\W*or\W*$", before) or re.match(rf"\W*or\W*{_MATHS}", after):
        return "mention", "or"
    if re.match(
        r"\W*(fails|does not hold|is (false|violated|impossible)|if and only|iff\b"
        r"|in expectation|up to (a )?(const|log))",
        after,
    ):
        return "mention", "not"
    if re.search(rf"{_FORMULA}\s*(up |down )?(to|through)\s*$", before) or (
        re.search(r"\bfrom\s*$", before) and re.match(r"\s*(up |down )?(to|through)\b", after)
    ):
        return "mention", "from"
    cue = _last(_CUE, before)
    aim = _last(_AIM, before)
    if aim and not (cue and cue.start() >= aim.end() and cue.lastgroup != "claim"):
        return "aim", aim[0]
    if re.fullmatch(r"\W*•\W*", before) and re.match(r"\s*:", after):
        return "condition", "case"
    is_bare = cue is None or re.fullmatch("not(e|ice)|observe|recall", cue[0], re.IGNORECASE)
    leads_to = re.match(r"\s*(would imply|implies|is equivalent to)\b", after)
    if is_bare and leads_to and isinstance(piece, Inline) and _relates(piece):
        return "condition", "implies that"
    if cue is None:
        return "claim", ""
    role: Role = next(name for name in _CUES if cue[name])
    word, since = cue[0].lower(), before[cue.end() :]
    if word in ("with", "such that", "satisfying") and _YIELDS.search(before[: cue.start()]):
        return "claim", word
    word = "case" if re.search("treat|handle|focus", word) else word
    governs_all = re.match("let|suppos|assum|defin|denot|where$|fix", word)
    if isinstance(piece, Display) and role != "reason" and not _may_govern(word, piece):
        return "aim" if aim else "claim", ""
    if role == "condition" and re.search(rf"{_FORMULA}\W*and\b", since):
        earlier, earlier_cue = _role(before[: cue.start()], after, piece)
        if earlier == "hypothesis" and re.search(_MATHS, before[: cue.start()][-12:]):
            return earlier, earlier_cue  # "Suppose that a for all t, and b"
    if role != "claim" and not governs_all and _has_moved_on(since, after, piece):
        return "aim" if aim else "claim", ""
    if governs_all and isinstance(piece, Display) and re.search(rf"{_FORMULA}.*[,:]\s*$", since):
        return "claim", ""
    return role, word


def _is_passing(formula: Formula, before: str, after: str) -> bool:
    """Whether its sentence only speaks of the values that meet it, or asks about them."""
    if not isinstance(formula.piece, Inline):
        return False
    is_value = bool(re.fullmatch(r"[^=<>]+=\s*-?[\d./]+\W*", formula.piece.latex))
    if is_value and re.search(r"\bat\s*$", before, re.IGNORECASE):
        return not re.search(rf"{_DISPLAY}", after)
    if re.search(r"\b(terms|rounds|indices|steps|those|ones) with\s*$", before):
        return not re.search(_DISPLAY, after)
    is_last = re.fullmatch(r"(\W|and)*", after) and _DISPLAY not in before + after
    opens = re.search(r"\b(case|suppose|assume|consider)\b", before, re.IGNORECASE)
    is_condition = formula.cue in ("if", "when", "whenever") or (formula.cue == "for" and is_value)
    is_question = re.match(r"\W*(is|does|can|do) (it|this|that|we)\b", before, re.IGNORECASE)
    has_subject = re.search(r"\w\w\s+(if|when|whenever|for)\b", before)
    is_aside = is_last and is_condition and has_subject and not (opens or formula.trails)
    return bool(is_aside or is_question)


def _may_govern(cue: str, display: Display) -> bool:
    """After "taking" or "write" a display is a claim, unless it has the form of a definition."""
    if re.match("let|suppos|assum|defin|denot|where|such|satisfying|if|when|provided", cue):
        return True
    first = display.relations[:1]
    defines = any(
        r.sign == "=" and len(r.left) < 30 and not re.search("[-+]", r.left) for r in first
    )
    return defines and not re.match("for|case|substitut", cue)


def _has_moved_on(since: str, after: str, piece: Inline | Display) -> bool:
    """Whether the clause of the cue is over, as at the last formula of "If a > 0, b > 0"."""
    if re.search(rf"{_MATHS}.*\bthat\b", since):
        return True
    if not re.search(rf"[,:;]|{_MATHS}\s*$", since):
        return isinstance(piece, Display) and bool(re.search(_MATHS, since))
    if isinstance(piece, Inline) and re.match(
        r"\W*(under|with|for|and (when|if|for))\b.*\bwe\b", after
    ):
        return False
    if re.match(r"\W*and (the|it|there)\b", after) and not re.search(r"\b(then|we)\b", after):
        return True
    goes_on = re.match(rf"(\W|and)*(then|we|it|the|there|{_DISPLAY})", after)
    return not goes_on or (isinstance(piece, Display) and "then" not in goes_on[0])


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    found = list(pattern.finditer(text, max(len(text) - 600, 0)))
    return found[-1] if found else None
