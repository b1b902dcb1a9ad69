"""Rigorous numerical integration, by Arb."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import flint

from ...language.functions import FUNCTIONS
from ...language.terms import BINDERS, Term, subterms
from ..domain import is_abbreviation, meaning_of

_UNSUPPORTED = (
    "ite",
    "call",
    *BINDERS,
    "kl",
    *(k for k, f in FUNCTIONS.items() if not (f.complex_ball or f.means)),
)


def integrate(body: Term, names: Sequence[str], balls: Sequence[Any]) -> Any:
    """The integral of ``body`` over ``names[0]``, from ``balls[0]`` to ``balls[1]``.

    The other balls are the values of the other names. The body is known to be continuous.
    """
    if flint.ctx.prec > 400 or any(node.op in _UNSUPPORTED for node in subterms(body)):
        return flint.arb("nan")
    start, end, *values = map(flint.acb, balls)
    fixed = dict(zip(names[1:], values, strict=True))

    def integrand(point: Any, analytic: bool) -> Any:
        return _complex(body, {**fixed, names[0]: point}, analytic)

    return flint.acb.integral(integrand, start, end, eval_limit=4000).real


def _complex(node: Term, values: Mapping[str, Any], analytic: bool) -> Any:
    """With ``analytic``, the value is not finite wherever the body may fail to be holomorphic."""
    if is_abbreviation(node):
        return _complex(meaning_of(node), values, analytic)
    args = [_complex(argument, values, analytic) for argument in node.args]
    match node.op:
        case "variable":
            return values[node.name]
        case "number":
            return flint.acb(node.value.numerator) / node.value.denominator
        case "pi":
            return flint.acb.pi()
        case "e":
            return flint.acb(1).exp()
        case "add":
            return sum(args)
        case "mul":
            return math.prod(args)
        case "sub":
            return args[0] - args[1]
        case "neg":
            return -args[0]
        case "pow":
            return args[0].pow(args[1], analytic=analytic)
        case "div":
            return args[0] / args[1]
        case "min" | "max":
            side = 1 if node.op == "max" else -1
            return reduce(
                lambda a, b: (a + b + side * (a - b).real_abs(analytic=analytic)) / 2, args
            )
    extension = FUNCTIONS[node.op].complex_ball
    assert extension is not None
    return extension(args[0], analytic)
