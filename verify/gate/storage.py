"""Instances and cases as JSON values. Each list is one line of text, so that files diff well."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from ...algorithms.errors import InputError, bad, exact, open_unit, whole
from ...algorithms.problem import Problem, integer_weights
from .cases import Case, Instance, LearnerCase, PoolCase
from .roles import Role
from .shrinking import given

_CHANCES = ("flip_rate", "epsilon", "delta")


def joined(values: Iterable[object]) -> str:
    """Values on one line."""
    return " ".join(str(value) for value in values)


def fractions(name: str, text: str) -> tuple[Fraction, ...]:
    """The inverse of `joined`, for exact numbers."""
    return tuple(exact(name, word) for word in text.split())


def plain_parts(problem: Problem) -> dict[str, list[Any]]:
    """What is not the default, with the prior and the marginal as whole weights."""
    return {
        name: integer_weights(values) if name in ("prior", "marginal") else values
        for name, values in given(problem).items()
    }


def instance_json(instance: Instance) -> dict[str, Any]:
    """All that is needed to run the instance again."""
    problem = instance.problem
    values: dict[str, Any] = {
        "name": instance.name,
        "table": [joined(row) for row in problem.table.tolist()],
        **{name: joined(part) for name, part in plain_parts(problem).items()},
    }
    if instance.law is not None:
        values |= {"law": joined(instance.law), "vc_dimension": problem.vc_dimension}
    values |= {name: str(value) for name in _CHANCES if (value := getattr(instance, name))}
    if instance.label_bound is not None:
        values["label_bound"] = instance.label_bound
    return values


def read_instance(values: Mapping[str, Any], role: Role) -> Instance:
    """The inverse of `instance_json`. It refuses an instance that does not suit the role."""
    parts: dict[str, Any] = {
        name: fractions(name, values[name])
        for name in ("prior", "costs", "marginal")
        if name in values
    }
    if "classes" in values:
        parts["classes"] = [int(word) for word in values["classes"].split()]
    table = [[int(word) for word in row.split()] for row in values["table"]]
    problem = Problem(table, vc_dimension=values.get("vc_dimension"), **parts)
    wanted: dict[str, Any] = {}
    if role.name == "noisy":
        wanted = {name: open_unit(name, values[name]) for name in ("flip_rate", "delta")}
        if wanted["flip_rate"] >= Fraction(1, 2):
            raise bad("flip_rate", wanted["flip_rate"], "less than 1/2")
    elif role.probabilistic:
        wanted = {name: open_unit(name, values[name]) for name in ("epsilon", "delta")}
        law = wanted["law"] = fractions("law", values["law"])
        if len(law) != len(table[0]) or not all(0 <= chance <= 1 for chance in law):
            raise bad("law", values["law"], "one chance for each point")
        if "label_bound" in values:
            wanted["label_bound"] = whole("label_bound", values["label_bound"])
    if role.name != "identify":
        problem.require_binary(f"the role {role.name}")
    if wanted.get("delta", 1) < Fraction(1, 1000):
        raise bad("delta", wanted["delta"], "at least 1/1000")
    return Instance(str(values["name"]), problem, **wanted)


def case_json(case: Case) -> dict[str, Any]:
    """All that is needed to run the case again."""
    seeds = {"seed": case.seed, "ambient": case.ambient}
    if isinstance(case, LearnerCase):
        return {"instance": instance_json(case.instance), "target": case.target, **seeds}
    X, y = [joined(row) for row in case.X.tolist()], joined(case.y.tolist())
    return {"name": case.name, "X": X, "y": y, "batch_size": case.batch_size, **seeds}


def read_case(values: Mapping[str, Any], role: Role) -> Case:
    """The inverse of `case_json`."""
    seed, ambient = whole("seed", values["seed"]), whole("ambient", values["ambient"])
    if role.is_strategy:
        X = np.array([row.split() for row in values["X"]], dtype=np.float64)
        y = np.array(values["y"].split(), dtype=np.float64)
        if X.ndim != 2 or len(X) != len(y):
            raise bad("y", values["y"], "one label for each row of X")
        size = whole("batch_size", values["batch_size"], least=1, most=int(np.isnan(y).sum()))
        return PoolCase(str(values["name"]), X, y, size, seed, ambient)
    instance = read_instance(values["instance"], role)
    target = None if instance.law else whole("target", values["target"], most=instance.rows - 1)
    return LearnerCase(instance, target, seed, ambient)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever is wrong inside a stored file into one line that names it."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"{path} is damaged: it lacks {error}") from None
    except (TypeError, ValueError, AttributeError, IndexError) as error:
        raise InputError(f"{path} is damaged: {error}") from None
