"""Python that repeats a failing run, with nothing but the subject and a plain oracle."""

from collections.abc import Sequence
from pathlib import Path

from .cases.case import Case, Finding
from .sandbox.importing import module_name
from .subjects import Subject

_MOST_EARLIER_RUNS = 3


def snippet(subject: Subject, keywords: Sequence[str], finding: Finding) -> str:
    """Its last lines fail for as long as the fault is there, where one run can show it."""
    name, importing = _import(subject)
    heads: list[str] = []

    def run(case: Case, spied: bool) -> list[str]:
        head, setup, arguments, around = case.code(spied=spied, counts=twice)
        heads.extend(head)
        rng = f"np.random.default_rng({case.seed})"
        values = {**case.keywords(), "seed": case.seed, "rng": rng}
        arguments += "".join(f", {keyword}={values[keyword]}" for keyword in keywords)
        call = around.replace("{call}", f"{name}({arguments.removeprefix(', ')})")
        return [*setup, *["asked = []"] * spied, f"answer = {call}"]

    twice, assertion, lines = finding.check == "reproducible", finding.breach.assertion, []
    if "reproducible" in subject.waivers and not twice:
        lines.append(f"np.random.seed({finding.case.global_seed})")
    for earlier in finding.before[-_MOST_EARLIER_RUNS:]:
        lines += run(earlier, False)
    *setup, call = run(finding.case, twice or "asked" in assertion)
    if twice:
        loop = [f"    {line}" for line in (*setup, call, "seen.add(repr((answer, asked)))")]
        lines += ["seen = set()", "for _ in range(50):", *loop, "assert len(seen) == 1"]
    else:
        ending = assertion if "{call}" in assertion else "{call}\n" + assertion
        lines += [*setup, ending.replace("{call}", call)]
    text = "\n".join([importing, *dict.fromkeys(heads), "", *lines]).strip()
    return "import numpy as np\n" * ("np." in text) + text + "\n"


def _import(subject: Subject) -> tuple[str, str]:
    if (spec := subject.spec) is None:
        return "subject", f"subject = ...  # {' '.join(subject.name.split())}"
    place, _, name = spec.rpartition(":")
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
