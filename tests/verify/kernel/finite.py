"""Random statements about families, random variables and vectors, and their meaning in a model.

The meaning is computed by mpmath from the statement as it is written, and shares no code with the
kernel: a vector is a list of coordinates, and an expectation is a loop over the outcomes.
"""

import random
import re

import mpmath

from labelproof.verify.language.parsing import parse

from .helpers import _OPERATIONS

RANDOM, VECTORS, FUNCTIONS = ("X", "Y"), ("u", "v"), ("f",)
_CLOSE = mpmath.mpf(10) ** -12
_RELATIONS = {
    "le": lambda gap: gap <= 0,
    "lt": lambda gap: gap < 0,
    "ge": lambda gap: gap >= 0,
    "gt": lambda gap: gap > 0,
    "eq": lambda gap: gap == 0,
}


def truth(formula, model):
    """Whether it holds at every outcome. None where it is undefined."""
    with mpmath.workdps(40):
        try:
            outcomes = range(len(model["probabilities"]))
            return False not in [_value(formula, model, outcome) for outcome in outcomes]
        except (ZeroDivisionError, ValueError):
            return None


def _value(node, model, outcome):
    op, args = node.op, node.args

    def of(part, **bound):
        return _value(part, {**model, **bound}, outcome)

    if op == "number":
        return mpmath.mpf(node.value.numerator) / node.value.denominator
    if op == "variable":
        value = model[node.name]
        return value[outcome] if node.name in RANDOM else value
    if op == "call":
        return model[args[0].name](of(args[1]))
    if op in ("E", "P"):
        chances = enumerate(model["probabilities"])
        return mpmath.fsum(chance * _value(args[0], model, k) for k, chance in chances)
    if op in ("sum", "maximum", "minimum", "forall"):
        indices = range(int(of(args[2])), int(of(args[3])) + 1)
        parts = [of(args[0], **{args[1].name: mpmath.mpf(k)}) for k in indices]
        return {"sum": mpmath.fsum, "maximum": max, "minimum": min, "forall": all}[op](parts)
    if op in ("and", "or"):
        return (all if op == "and" else any)(map(of, args))
    values = [*map(of, args)]
    if op in _RELATIONS:
        gap = values[0] - values[1]
        return _RELATIONS[op](0 if abs(gap) < _CLOSE else gap)
    if op in ("dot", "norm"):
        product = mpmath.fdot(values[0], values[-1])
        return product if op == "dot" else mpmath.sqrt(product)
    if isinstance(values[-1], mpmath.matrix):
        return {"add": lambda a, b: a + b, "sub": lambda a, b: a - b, "mul": lambda a, b: a * b}[
            op
        ](*values)
    if op == "integer":
        return mpmath.isint(values[0])
    result = _OPERATIONS[op](*values)
    if not isinstance(result, mpmath.mpf) or not mpmath.isfinite(result):
        raise ValueError
    return result


def random_model(rng):
    positive = rng.random() < 0.6

    def number():
        return mpmath.mpf(rng.choice([1, 1, 2, 3, 8, 20, *[0, -1, -4, -9] * (not positive)])) / 4

    def table():
        known = {}
        return lambda x: known.setdefault(mpmath.nstr(x, 20), number())

    weights = [rng.choice([1, 1, 2, 9]) for _ in range(rng.randint(1, 4))]
    dimension = rng.randint(1, 3)
    return {
        "probabilities": [mpmath.mpf(weight) / sum(weights) for weight in weights],
        "n": mpmath.mpf(rng.randint(0, 4)),
        "a": number(),
        **{name: table() for name in ("x", "y", *FUNCTIONS)},
        **{name: [number() for _ in weights] for name in RANDOM},
        **{name: mpmath.matrix([number() for _ in range(dimension)]) for name in VECTORS},
    }


def model_of(witness):
    """The model that a witness's text describes. A value that it does not list raises KeyError."""

    def number(text):
        return _value(parse(text), {}, 0)

    model, tables = {"probabilities": [mpmath.mpf(1)]}, {}
    with mpmath.workdps(40):
        for label, text in witness.items():
            if member := re.fullmatch(r"(\w+)[\[(](.*)[\])]", label):
                tables.setdefault(member[1], {})[mpmath.nstr(number(member[2]), 20)] = number(text)
            elif label in (*RANDOM, *VECTORS, "probabilities"):
                values = [*map(number, text[1:-1].split(", "))]
                model[label] = mpmath.matrix(values) if label in VECTORS else values
            else:
                model[label] = number(text)
    return model | {k: lambda x, t=t: t[mpmath.nstr(x, 20)] for k, t in tables.items()}


_BODIES = ["A", "A", "A^2", "abs(A)", "A*B", "(A + B)", "(A - a)^2", "a*A", "1/A", "exp(A)", "f(A)"]
_KINDS = [
    (
        {"A": ["x[i]", "x[i]", "x[i + 1]"], "B": ["y[i]", "x[i]"]},
        ["sum(@, i, 1, n)"] * 4 + ["maximum(@, i, 1, n)", "minimum(@, i, 1, n)", "x[1]"],
        ["n >= 1", "n >= 1 and forall(x[i] > 0 and y[i] >= x[i], i, 1, n + 1)", "n >= 0"],
    ),
    (
        {"A": ["X"], "B": ["Y", "X"]},
        ["E(@)"] * 4 + ["P(@ > a)", "P(@ >= 1 or Y > 1)"],
        ["a > 0", "X > 0 and a > 0", "0 < X <= Y", "E(X) <= a"],
    ),
    (
        {"A": ["u", "v", "(u + v)"], "B": ["v", "(u - a*v)"]},
        ["norm(A)", "norm(B)", "dot(A, B)", "norm(A - B)^2", "abs(dot(A, B))"],
        ["a > 0", "norm(u) <= 1", "dot(u, v) >= 0"],
    ),
]
_SIDES = ["#", "#", "#", "# + #", "#*#", "#^2", "2*#", "0", "sqrt(#)"]


def random_statement(seed):
    """A comparison and its condition. One that holds in several models is preferred."""
    rng = random.Random(seed)
    letters, atoms, conditions = _KINDS[seed % len(_KINDS)]

    def atom(_):
        text = rng.choice(atoms).replace("@", rng.choice(_BODIES))
        return re.sub("[AB]", lambda found: rng.choice(letters[found[0]]), text)

    given = parse(rng.choice(conditions))
    for _ in range(rng.choice([1, 30, 30])):
        left, right = (re.sub("#", atom, rng.choice(_SIDES)) for _ in range(2))
        goal = parse(f"{left} {rng.choice(['<=', '<=', '<=', '<', '='])} {right}", functions="f")
        models = [model for model in (random_model(rng) for _ in range(10)) if truth(given, model)]
        if left != right and all(truth(goal, model) for model in models):
            break
    return goal, given
