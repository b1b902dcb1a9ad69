"""The words in which claims are written.

A formula is text in the syntax of ``labelproof prove``. ``where`` names abbreviations; each is
text, an exact number, a SymPy expression, or a function of no arguments that returns one.
``define`` gives functions of your own, as in ``"G(m) = log(m)/m"``.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...algorithms.errors import InputError, bad, exact, open_unit, whole
from ..language.declarations import Names, names_in, unknowns_of
from ..language.names import refuse_doubtful_conditions
from ..language.paper.symbols import is_latex
from ..language.reading import Reader
from ..language.terms import Term, apply, conjunction, variable
from ..language.unknowns import Unknowns
from .citations import CITATIONS
from .claim import Claim, Control, Erratum, Source
from .coq.kinds import coq_theorem
from .formulas import as_formula, checked_value, implied_conditions, is_formula
from .kinds import (
    AllOf,
    Assumption,
    Evidence,
    ForAll,
    ForEach,
    ForExamples,
    Induction,
    LazyEvidence,
    Range,
    Reduction,
    RegisteredFact,
    Scope,
    Statement,
    ThereIs,
    Usable,
    Use,
    WithProbability,
)

__all__ = [
    "Claim",
    "Control",
    "Erratum",
    "Evidence",
    "Scope",
    "Source",
    "all_of",
    "assume",
    "by_induction",
    "coq_theorem",
    "fact",
    "for_all",
    "for_each",
    "for_examples",
    "reduction",
    "there_is",
    "with_probability",
]

Formula = str | Term
Where = Mapping[str, Any] | None
Definitions = str | Iterable[str]
Measure = Callable[..., Mapping[str, Any]]
Condition = Formula | Use | Usable


def for_all(
    goal: Formula,
    *,
    given: Condition | Iterable[Condition] = (),
    integers: Names = (),
    functions: Names = (),
    random: Names = (),
    vectors: Names = (),
    where: Where = None,
    define: Definitions = (),
    using: Use | Usable | Iterable[Use | Usable] = (),
    try_at: Mapping[str, Any] | Iterable[Mapping[str, Any]] = (),
    title: str = "",
) -> ForAll:
    """``goal`` is defined and true for all values that meet ``given``. Can be ``proved``.

    ``using`` lists general statements at particular values: ``fact(name).at(x="1 - p")``, and
    likewise another `for_all`, a `Claim` or an `assume`. A bounded or tested claim goes in
    ``given``, where its formula becomes a hypothesis. ``try_at`` suggests counterexamples.
    ``functions``, ``random`` and ``vectors`` name the unknowns of those kinds, as in `prove`.
    """
    names = integers.replace(",", " ").split() if isinstance(integers, str) else [*integers]
    passed = {"functions": functions, "random": random, "vectors": vectors}
    kinds = {kind: names_in(kind, value) for kind, value in passed.items()}
    spelt = [name if is_latex(name) else variable(name) for name in names]
    items = [goal, *spelt, *_several(given)]
    reader = _reader(items, where, define, names=names, opaque=True, **kinds)
    (goal, *read), meanings = _read_by(reader, items, where, conditions=range(1, len(items)))
    counted, written = read[: len(names)], read[len(names) :]
    if reader.notation.from_paper and isinstance(goal, Term):
        formulas = [each for each in written if isinstance(each, Term)]
        refuse_doubtful_conditions(goal, formulas, reader.found.quantified)
    if guessed := ", ".join(reader.guessed()):
        raise InputError(
            f"{guessed} could be random or constant: name all that is random in random="
        )
    written = [*reader.implied(), *written]
    uses = [_use(item) for item in _several(using)]
    conditions = [*map(_condition, written), *filter(_is_citation, uses)]
    return ForAll(
        as_formula("goal", goal),
        (*(apply("integer", name) for name in counted), *conditions),
        meanings,
        tuple(use for use in uses if not _is_citation(use)),
        tuple({name: exact(name, x) for name, x in point.items()} for point in _several(try_at)),
        title,
        sources=(goal, *written, *meanings.values()),
        opaque=reader.legend(),
        unknowns=unknowns_of(reader, kinds["random"], kinds["vectors"]),
    )


def by_induction(
    goal: Formula,
    *,
    on: str,
    start: int = 0,
    step: int = 1,
    given: Condition | Iterable[Condition] = (),
    integers: Names = (),
    functions: Names = (),
    random: Names = (),
    vectors: Names = (),
    where: Where = None,
    define: Definitions = (),
    using: Use | Usable | Iterable[Use | Usable] = (),
    also_at: Mapping[str, Any] | Iterable[Mapping[str, Any]] = (),
    title: str = "",
) -> ForAll:
    """Like `for_all`, for every integer ``on`` from ``start``.

    The kernel proves the first ``step`` cases, and then the case n + ``step`` from the case n.
    In ``using``, the name ``on`` means that n. ``also_at`` takes the case n at other values of
    the other variables too.
    """
    points = tuple(map(_values, _several(also_at)))
    if any(on in point for point in points):
        raise bad("also_at", points, f"free of {on}, the variable of the induction")
    plan = Induction(
        on, whole("start", start, least=-(10**9)), whole("step", step, least=1), points
    )
    statement = for_all(
        goal,
        given=given,
        integers=integers,
        functions=functions,
        random=random,
        vectors=vectors,
        where=where,
        define=define,
        using=using,
        title=title,
    )
    if is_latex(on):
        raise bad("on", on, "a plain name, such as ell")
    if on in statement.where:
        raise bad("on", on, "a variable, and not an abbreviation")
    counting = apply("integer", variable(on)), variable(on) >= start
    return replace(statement, given=(*counting, *statement.given), induction=plan)


def there_is(
    formula: Formula, *, where: Where = None, define: Definitions = (), title: str = ""
) -> ThereIs:
    """Some values make ``formula`` true. They are found by the solver and replayed without it."""
    (formula,), meanings = _read([formula], where, define)
    return ThereIs(as_formula("formula", formula), meanings, title, (formula, *meanings.values()))


def for_each(
    statement: Formula | Callable[..., Any],
    cases: Any,
    *,
    over: Range = "",
    measure: Measure | None = None,
    where: Where = None,
    define: Definitions = (),
    record: bool = False,
    title: str = "",
) -> ForEach:
    """``statement`` holds on every case of a finite range, in exact arithmetic. Can be ``bounded``.

    ``cases`` is a list of dicts of named values, or a dict of ranges for all their combinations,
    or a function that returns either and may take the `Scope`. ``measure`` returns a dict of
    further values. ``statement`` is a formula over all those names, or a function that returns
    a bool, a term or more evidence. Functions are passed the values that their parameters name.
    ``over`` says in words what the range is. ``record`` keeps each case's numbers in the results.
    """
    if not callable(cases) and not isinstance(cases, Mapping):
        cases = tuple(cases)
    return ForEach(*_statement(statement, where, define), measure, over, title, record, cases)


def for_examples(
    statement: Formula | Callable[..., Any],
    examples: Any,
    *,
    over: Range = "",
    count: int = 100,
    measure: Measure | None = None,
    where: Where = None,
    define: Definitions = (),
    record: bool = False,
    title: str = "",
) -> ForExamples:
    """Like `for_each`, on ``count`` examples that Hypothesis draws. Can be ``tested``.

    ``examples`` is a strategy of dicts, or a dict of strategies, or a function that returns
    either. ``measure`` may ask for ``rng``, a seeded NumPy generator. Floats are allowed.
    """
    count = whole("count", count, least=1)
    return ForExamples(
        *_statement(statement, where, define), measure, over, title, record, examples, count
    )


def with_probability(
    statement: Formula | Callable[..., Any],
    instances: Any = None,
    *,
    run: Measure,
    delta: Fraction | float | str,
    over: Range = "",
    examples: Any = None,
    count: int = 0,
    runs: int | None = None,
    where: Where = None,
    define: Definitions = (),
    record: bool = False,
    title: str = "",
) -> WithProbability:
    """On each instance, ``statement`` holds with probability 1 − ``delta``. Can be ``tested``.

    The instances are ``instances``, as for `for_each`, and ``count`` more drawn from
    ``examples``. ``run`` takes ``rng`` and the instance's values, and returns those of one run.
    ``delta`` may name a value of the instance. By default there are just enough ``runs`` for
    the exact binomial test to have its power; with fewer the verdict is unknown.
    """
    if examples is not None:
        whole("count", count, least=1)
    if instances is None:
        instances = () if examples is not None else ({},)
    elif not callable(instances) and not isinstance(instances, Mapping):
        instances = tuple(instances)
    named = isinstance(delta, str) and delta.isidentifier()
    return WithProbability(
        *_statement(statement, where, define),
        run,
        over,
        title,
        record,
        instances=instances,
        examples=examples,
        count=count,
        delta=str(delta) if named else open_unit("delta", delta),
        runs=None if runs is None else whole("runs", runs, least=1),
    )


def all_of(*parts: LazyEvidence) -> AllOf:
    """Every part holds. The weakest part decides the verdict."""
    if not parts:
        raise bad("parts", parts, "at least one piece of evidence")
    return AllOf(parts)


def reduction(name: str, argument: str, *, compare: LazyEvidence) -> Reduction:
    """A step argued in prose, as a part of `all_of`. It is listed as an assumption.

    ``compare`` sets the reduced form against the unreduced definition on small cases.
    """
    return Reduction(name, argument, compare)


def fact(name: str) -> RegisteredFact:
    """A textbook fact from the registry, to use ``.at(...)`` particular values.

    A theorem of probability, such as ``hoeffding``, becomes a hypothesis about ``chance``.
    """
    return RegisteredFact(name)


def assume(
    name: str,
    statement: Formula,
    *,
    given: Formula | Iterable[Formula] = (),
    define: Definitions = (),
) -> Assumption:
    """A general statement of your own, taken on trust. Every verdict that uses it names it."""
    (statement, *written), _ = _read([statement, *_several(given)], None, define)
    conditions = [*implied_conditions([statement, *written]), *written]
    premise = conjunction(*(as_formula("given", condition) for condition in conditions))
    return Assumption(name, *map(Unknowns().meaning, (premise, as_formula("statement", statement))))


def _several(items: Any) -> list[Any]:
    one = isinstance(items, str | Mapping) or not isinstance(items, Iterable)
    return [items] if one else list(items)


def _values(where: Where) -> dict[str, Any]:
    return {variable(k).name: checked_value(k, value) for k, value in (where or {}).items()}


def _read(items: list[Any], where: Where, define: Definitions) -> tuple[list[Any], dict[str, Any]]:
    """The items and the abbreviations, with all that is text among them read together."""
    return _read_by(_reader(items, where, define), items, where)


def _reader(
    items: list[Any], where: Where, define: Definitions, names: Iterable[str] = (), **options: Any
) -> Reader:
    texts = [value for value in (*items, *(where or {}).values()) if isinstance(value, str)]
    return Reader(texts, define=_several(define), names=[*names, *(where or {})], **options)


def _read_by(
    reader: Reader, items: list[Any], where: Where, conditions: range = range(0)
) -> tuple[list[Any], dict[str, Any]]:
    named = dict(where or {})
    for name in named.keys() & reader.meanings.keys():
        raise InputError(f"{name} is defined twice, by where and by define")
    read = [
        reader.read(value, condition=place in conditions) if isinstance(value, str) else value
        for place, value in enumerate((*items, *named.values()))
    ]
    meanings = _values(dict(zip(named, read[len(items) :], strict=True)))
    return read[: len(items)], {**reader.meanings, **meanings}


def _statement(
    statement: Any, where: Where, define: Definitions
) -> tuple[Statement, dict[str, Any]]:
    (written,), meanings = _read([statement], where, define)
    value = checked_value("statement", written)
    if is_formula(value):
        as_formula("statement", value)
    return value, meanings


def _use(item: Any) -> Use:
    if not isinstance(item, Use | Usable):
        raise bad("using", item, "a fact, a for_all, a Claim or an assume, or its .at(...)")
    return item if isinstance(item, Use) else item.at()


def _is_citation(use: Use) -> bool:
    return isinstance(use.origin, RegisteredFact) and use.origin.name in CITATIONS


def _condition(item: Any) -> Term | Use:
    if isinstance(item, Use | Usable):
        return _use(item)
    return as_formula("given", item)
