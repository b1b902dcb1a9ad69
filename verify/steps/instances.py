"""What is said "for all h", or defines f(x), also holds of the h and x that a step speaks of.

An instance is made by putting LaTeX in place of a letter, and is read like any other formula.
It is in doubt unless the paper places the new term in the letter's set, as in "for all h ∈ H".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from ..language.terms import conjunction, implies
from .facts import Fact, PaperReader

MOST_OF_ONE_FACT, MOST = 4, 16

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S")
_IDLE = re.compile(r"\\(left|right|[bB]igg?[lr]?)(?![a-zA-Z])|\\[,;!]")
_LETTER = re.compile(r"[a-zA-Z]|\\(?!math|text|operator|hat|bar|tilde|[lc]?dots|in$|to$)[a-zA-Z]+")
_DECORATES = re.compile(r"\\(math\w+|text\w*|operatorname|(wide)?(hat|tilde)|bar|overline|bold\w+)")
_BINDERS = (r"\sum", r"\prod", r"\max", r"\min", r"\sup", r"\inf", r"\int")
_FRACTIONAL = re.compile(r"[/.]|frac|sqrt|\\l(og|n)|\b[xyz]\b")
_CLOSES = {"(": ")", "{": "}", "[": "]"}

Tokens = tuple[str, ...]
Slot = tuple[str, str, int]
"""Where an argument stands: after which letter, in brackets or below it, and in which place."""


def quantified(latex: str) -> tuple[str, ...]:
    r"""The letters that a phrase after "for all" introduces.

    >>> quantified(r"x, y \in \mathcal{X}"), quantified(r"1 \le i \le n"), quantified("x_0 > 0")
    (('x', 'y'), ('i',), ())
    """
    parts = re.split(r"[<>=]|\\(?:in|leq?|geq?|neq?|subseteq)(?![a-zA-Z])", latex)
    letters = [each.strip() for each in parts[len(parts) == 3].split(",")]
    return tuple(letters) if all(map(_LETTER.fullmatch, letters)) else ()


def letters_of(latex: str) -> set[str]:
    """The same letters, by their plain names."""
    return {letter.lstrip("\\") for letter in quantified(latex)}


def parameters(latex: str) -> tuple[str, ...]:
    r"""The letters in which a definition defines a function or a family.

    >>> parameters(r"\phi_X(t) := E e^{tX}"), parameters("f(x) = 0")
    (('X', 't'), ())
    """
    left, *rest = re.split(r":?=|\\triangleq|\\coloneqq?", latex, maxsplit=1)
    right = _tokens("".join(rest))
    letters = (value[0] for _, value in _arguments(_tokens(left)) if len(value) == 1)
    return tuple(dict.fromkeys(x for x in letters if _LETTER.fullmatch(x) and x in right))


def restricts(latex: str, letters: Sequence[str]) -> bool:
    """Whether a formula is a condition on some of these letters, and defines nothing by them."""
    is_relation = re.search(r"[<>=]|\\(in|[lg]eq?|neq?)(?![a-zA-Z])", latex)
    return bool(is_relation and {*letters} & {*_tokens(latex)}) and not parameters(latex)


def is_member(value: str, members: str, placements: Sequence[str]) -> bool:
    """Whether a formula places a term in a set or chooses it from there, and none excludes it."""
    if re.fullmatch(r"\\mathbbR(\^\w)?|", members := _bare(members)):
        return True
    letter = re.escape(_bare(re.sub(r"_\s*(\{[^{}]*\}|\w)", "", value)))
    name = rf"(^|,|\\forall){letter}(_[\w+-]+?)?" if "_" in value else rf"(^|,|\\forall){letter}"
    chosen = r"(:?=|\\in|\\coloneqq|\\triangleq)[^_]*arg[^_]*_[^_]+?"
    said = re.compile(rf"{name}((,[^,=<>]+)*|{chosen})\\in{re.escape(members)}(?![_^'])")
    texts = list(map(_bare, placements))
    denied = (re.sub(r"\\not\\?in", r"\\in", text) for text in texts if r"\not" in text)
    return any(map(said.search, texts)) and not any(map(said.search, denied))


@lru_cache(maxsize=16384)
def _bare(latex: str) -> str:
    return re.sub(r"[\s{}]", "", _IDLE.sub("", latex))


def instances(
    reader: PaperReader, facts: Sequence[Fact], latex: str, placements: Sequence[str]
) -> list[Fact]:
    """The instances of general facts at the terms of a step, and at the terms of those."""
    general = list({fact.latex: fact for fact in reversed(facts) if fact.general}.values())
    found: dict[str, list[Fact]] = {}
    texts = [latex]
    for _ in range(2):
        arguments = [argument for text in texts for argument in _arguments(_tokens(text))]
        for fact in general:
            for values in islice(_choices(fact, arguments), MOST_OF_ONE_FACT):
                if len(found) < MOST and (text := _put(fact.latex, values)) not in found:
                    fits = all(_fits(reader, fact, *each, placements) for each in values.items())
                    found[text] = _instance(reader, fact if fits else fact.in_doubt(), text, values)
        texts = list(found)
    return [fact for each in found.values() for fact in each]


def values_of(body: str, letter: str, latex: str) -> list[str]:
    """The values that a step has where a term has ``letter``."""
    slots = {slot for slot, value in _arguments(_tokens(body)) if value == (letter,)}
    values = (value for slot, value in _arguments(_tokens(latex)) if slot in slots)
    others = [value for value in dict.fromkeys(values) if value != (letter,)]
    bound = _bound(_tokens(body))
    return [_spelled(v) for v in others[:MOST_OF_ONE_FACT] if not bound & set(v)]


def with_values(body: str, letter: str, latex: str) -> str:
    """A term with ``latex`` in place of a letter."""
    return _put(body, {letter: _tokens(latex)})


def _instance(reader: PaperReader, fact: Fact, text: str, values: dict[str, Tokens]) -> list[Fact]:
    readings = (reader.read(_put(condition, values)) for condition in fact.provided)
    conditions = conjunction(*(each.term for each in readings if not isinstance(each, str)))
    return [
        replace(new, term=implies(conditions, new.term), step=fact.step, doubtful=fact.doubtful)
        for new in reader.whole(text, fact.place, fact.origin)
        if new.term is not None
    ]


def _fits(
    reader: PaperReader, fact: Fact, letter: str, value: Tokens, placements: Sequence[str]
) -> bool:
    """Whether a value is one of a letter's, as far as the conditions that were read do not say."""
    own = [text for text in fact.provided if letter in quantified(text) and r"\in" in text]
    if letter in ("i", "j", "k", "m", "n") and not own and _FRACTIONAL.search(_spelled(value)):
        return False
    sets = (text.partition(r"\in")[2] for text in own if isinstance(reader.read(text), str))
    return all(is_member(_spelled(value), each.strip(" ,."), placements) for each in sets)


def _choices(fact: Fact, arguments: list[tuple[Slot, Tokens]]) -> Iterator[dict[str, Tokens]]:
    tokens = _tokens(fact.latex)
    own, bound = _arguments(tokens), _bound(tokens)
    options = []
    for letter in fact.general:
        slots = {slot for slot, value in own if value == (letter,)}
        fitting = (value for slot, value in arguments if slot in slots and not bound & set(value))
        options.append(list(dict.fromkeys(fitting)) or [(letter,)])
    for values in product(*options):
        chosen = {k: v for k, v in zip(fact.general, values, strict=True) if v != (k,)}
        if chosen and not bound & chosen.keys():
            yield chosen


def _bound(tokens: Tokens) -> set[str]:
    """The letters over which a formula sums or maximises."""
    below = (value for (head, kind, _), value in _arguments(tokens) if head in _BINDERS)
    return {value[0] for value in below}


@lru_cache(maxsize=4096)
def _tokens(latex: str) -> Tokens:
    return tuple(_TOKEN.findall(_IDLE.sub(" ", latex)))


@lru_cache(maxsize=4096)
def _arguments(tokens: Tokens) -> list[tuple[Slot, Tokens]]:
    """Each subscript, and each argument in round brackets, with its slot."""
    found: list[tuple[Slot, Tokens]] = []
    for start, head in enumerate(tokens):
        place = start + 1
        while _LETTER.fullmatch(head) and place + 1 < len(tokens):
            kind = tokens[place]
            if kind not in ("_", "^", "(", "}", "'"):
                break
            inside, place = (
                ((), place + 1) if kind in "}'" else _group(tokens, place + (kind != "("))
            )
            if kind in ("_", "("):
                found += [((head, kind, k), part) for k, part in enumerate(_split(inside)) if part]
            if kind == "(":
                break
    return found


def _group(tokens: Tokens, start: int) -> tuple[Tokens, int]:
    """What the bracket at ``start`` holds, or the token there, and the place after it."""
    if tokens[start] not in _CLOSES:
        end = _group(tokens, start + 1)[1] if _decorates(tokens, start) else start + 1
        return tokens[start:end], end
    depth = 0
    for end in range(start, len(tokens)):
        depth += (tokens[end] in _CLOSES) - (tokens[end] in _CLOSES.values())
        if not depth:
            return tokens[start + 1 : end], end + 1
    return (), len(tokens)


def _decorates(tokens: Tokens, place: int) -> bool:
    return 0 <= place < len(tokens) - 1 and bool(_DECORATES.fullmatch(tokens[place]))


def _split(tokens: Tokens) -> list[Tokens]:
    parts, depth = [list[str]()], 0
    for token in tokens:
        depth += (token in _CLOSES) - (token in _CLOSES.values())
        parts.append([]) if token in ",;" and not depth else parts[-1].append(token)
    return [tuple(part) for part in parts]


def _put(latex: str, values: dict[str, Tokens]) -> str:
    r"""The formula with other terms for some letters. x_0, x' and \hat x are not the letter x."""
    spans = list(_TOKEN.finditer(latex))
    tokens = tuple(span[0] for span in spans)
    pieces, done, place = [], 0, 0
    while place < len(tokens):
        token, (before,) = tokens[place], tokens[place - 1 : place] or ("",)
        after = "".join(t for t in tokens[place + 1 : place + 4] if t != r"\right")
        if _decorates(tokens, place):
            place = _group(tokens, place + 1)[1]
            continue
        if token in values and not re.match(r"[_']|\^\{?(\*|\\(star|ast|prime))", after):
            value = _spelled(values[token])
            alone = before in ("(", "{", ",", ";") and after[:1] in (")", "}", ",", ";")
            if before in ("_", "^"):
                value = f"{{{value}}}"
            elif not alone and (_is_compound(values[token]) or after.startswith("^")):
                value = f"({value})"
            pieces += [latex[done : spans[place].start()], f" {value} "]
            done = spans[place].end()
        place += 1
    return "".join([*pieces, latex[done:]])


def _spelled(tokens: Tokens) -> str:
    return "".join(token + " " * (token[0] == "\\") for token in tokens).strip()


def _is_compound(tokens: Tokens) -> bool:
    """Whether it is more than one letter with its marks."""
    place = _group(tokens, 0)[1]
    while place + 1 < len(tokens) and tokens[place] in "_^":
        place = _group(tokens, place + 1)[1]
    return tokens[0].isdecimal() or any(token != "'" for token in tokens[place:])
