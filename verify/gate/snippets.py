"""Python that repeats a failing run, with nothing but the subject and a plain oracle."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from .calling import global_seed, keyword_values
from .cases import Case, Finding, LearnerCase, PoolCase
from .storage import plain_parts
from .subjects import Subject, module_name

_MOST_EARLIER_RUNS = 3

_SPY = """\
class Spy:  # the oracle, noting what it is asked
    labels = property(lambda _: oracle.labels)
    __call__ = lambda _, x: asked.append(x) or oracle(x)
    sample = lambda _, n: asked.extend({}) or oracle.sample(n)
"""


def snippet(subject: Subject, keywords: Sequence[str], finding: Finding) -> str:
    """Its last lines fail for as long as the fault is there, where one run can show it."""
    name, importing = _import(subject)
    case, assertion = finding.case, finding.assertion
    spied = finding.check == "reproducible" or "asked" in assertion
    spy = _SPY.format("n" if finding.check == "reproducible" else "np.flatnonzero(n)")
    lines = [spy] * (spied and isinstance(case, LearnerCase))
    if "reproducible" in subject.waivers and finding.check != "reproducible":
        lines.append(f"np.random.seed({global_seed(case)})")
    for earlier in finding.before[-_MOST_EARLIER_RUNS:]:
        lines += _run(earlier, name, keywords, spied=False)
    run = _run(case, name, keywords, spied=spied)
    if finding.check == "reproducible":
        run.append("seen.add(repr((answer, asked)))")
        run = ["seen = set()", "for _ in range(50):", *(f"    {line}" for line in run)]
        assertion = "assert len(seen) == 1"
    if finding.check == "label-bound" and isinstance(case, LearnerCase) and case.instance.noiseless:
        each = ["oracle = target_oracle(problem, target)", run[-1]]
        each.append("mean += chance * oracle.labels")
        run = [run[0], "mean = 0", "for target, chance in enumerate(problem.prior):"]
        run += [f"    {line}" for line in each]
    if finding.check == "inputs-unchanged" and isinstance(case, PoolCase):
        run.insert(-1, "copies = X.copy(), y.copy()")
        assertion = "np.testing.assert_equal((X, y), copies)"
    body = "\n".join([*lines, *run, assertion]).strip()
    used = [n for n in ("Problem", "flip_oracle", "law_oracle", "target_oracle") if f"{n}(" in body]
    head = ["import numpy as np"] * ("np." in body)
    head += [f"from labelproof.algorithms import {', '.join(used)}"] * bool(used)
    return "\n".join([*head, importing, "", body, ""])


def _import(subject: Subject) -> tuple[str, str]:
    if subject.spec is None:
        return "subject", f"subject = ...  # {' '.join(subject.name.split())}"
    place, _, name = subject.spec.rpartition(":")
    top = name.partition(".")[0]
    if place.endswith(".py"):
        path, root = (subject.root / place).resolve(), subject.root.resolve()
        folder, module = module_name(path, root)
        importable = all(part.isidentifier() for part in module.split("."))
        if not importable:
            return name, f"import runpy\n{top} = runpy.run_path({place!r})[{top!r}]"
        folders = {folder, path.parent if folder == root and "." in module else folder} - {root}
        if folders and not (folder == root and (path.parent / "__init__.py").exists()):
            extra = [_from(root, one) for one in sorted(folders)]
            return name, f"import sys; sys.path += {extra}\nfrom {module} import {top}"
        place = module
    return name, f"from {place} import {top}"


def _from(root: Path, folder: Path) -> str:
    return (folder.relative_to(root) if folder.is_relative_to(root) else folder).as_posix()


def _run(case: Case, name: str, keywords: Sequence[str], *, spied: bool) -> list[str]:
    values = {**keyword_values(case), "rng": f"np.random.default_rng({case.seed})"}
    passed = "".join(f", {keyword}={values[keyword]}" for keyword in keywords)
    reset = ["asked = []"] * spied
    if isinstance(case, PoolCase):
        labels = ", ".join("np.nan" if label != label else f"{label:g}" for label in case.y)
        arrays = [f"X = np.array({case.X.tolist()})", f"y = np.array([{labels}], dtype=float)"]
        return [*arrays, *reset, f"answer = {name}(X, y{passed})"]
    call = f"answer = {name}(problem, {'Spy()' if spied else 'oracle'}{passed})"
    return [f"problem = {_problem(case)}", f"oracle = {_oracle(case)}", *reset, call]


def _problem(case: LearnerCase) -> str:
    problem = case.instance.problem
    parts = [f", {name}={_literal(part)}" for name, part in plain_parts(problem).items()]
    if case.instance.law is not None:
        parts.append(f", vc_dimension={problem.vc_dimension}")
    return f"Problem({problem.table.tolist()}{''.join(parts)})"


def _oracle(case: LearnerCase) -> str:
    instance, noise = case.instance, f"rng=np.random.default_rng([{case.seed}, 1])"
    if instance.law is not None:
        return f"law_oracle({[float(chance) for chance in instance.law]}, {noise})"
    if instance.flip_rate is not None:
        return (
            f"flip_oracle(problem, {case.target}, flip_rate={float(instance.flip_rate)}, {noise})"
        )
    return f"target_oracle(problem, {case.target})"


def _literal(values: Iterable[Any]) -> list[int | str]:
    return [int(value) if Fraction(value).denominator == 1 else str(value) for value in values]
