"""How `check` does on consecutive steps of real papers, and on errors planted in them.

``python benchmarks/papers.py SOURCES [tuning|held_out] [WORD]``. SOURCES is a folder with a clone
of each repository of ``steps/papers.txt``, at its commit. WORD chooses papers by their name. Of
the held-out steps only totals are printed. The exit code is 1 if a false step is proved.
"""

import random
import re
import resource
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from labelproof.verify import InputError
from labelproof.verify.base.workers import Finished, run_one
from labelproof.verify.document.outline import read_document
from labelproof.verify.steps.checking import read_steps
from labelproof.verify.steps.premises import Premise, Question
from labelproof.verify.steps.result import STATUSES
from labelproof.verify.steps.running import findings

SECONDS = 30
"""So long that the budget of work ends a step, and not the load of the machine."""

CHANGES = {
    "constant": (
        r"(?<![\d^_.{])\d+(?![\d.])|(?<=frac\{)\d+|(?<=\}\{)\d+",
        lambda n: f"{2 * int(n) or 1}",
    ),
    "sign": (r"(?<![\^_])[-+]", lambda sign: "+" if sign == "-" else "-"),
    "power": (r"(?<=\^)\d|(?<=\^\{)\d(?=\})", lambda n: f"{int(n) % 9 + 1}"),
}


def papers():
    """Each paper's part and main file, and the labels of its steps by file and line."""
    text = (Path(__file__).parent / "steps" / "papers.txt").read_text(encoding="utf-8")
    for section in re.split(r"^paper ", text, flags=re.MULTILINE)[1:]:
        heading, *lines = section.strip().splitlines()
        part, repository, _commit, main = heading.split()
        labels = {place: truths for place, *truths in map(str.split, lines)}
        yield part, Path(repository.partition("/")[2], main), labels


def labelled(steps, labels):
    """The labelled steps, each with its label. They must be consecutive, and all be found."""
    left = {place: list(truths) for place, truths in labels.items()}
    found = [(s, left[p].pop(0)) for s in steps if left.get(p := str(s.relation.place))]
    numbers = [step.number for step, _ in found]
    if any(left.values()) or numbers != list(range(numbers[0], numbers[-1] + 1)):
        sys.exit(f"the labels do not fit the steps: {[p for p, rest in left.items() if rest]}")
    return found


def mutants(step, formulas):
    """The step with one constant, one sign and one power changed, as far as it has them."""
    latex, rng = step.relation.latex, random.Random(step.relation.latex)
    subscripts = [found.span() for found in re.finditer(r"_\{([^{}]|\{[^{}]*\})*\}", latex)]
    texts = {}
    for kind, (pattern, change) in CHANGES.items():
        sites = [
            m
            for m in re.finditer(pattern, latex)
            if not any(a < m.start() < b for a, b in subscripts)
        ]
        if sites:
            site = rng.choice(sites)
            texts[kind] = latex[: site.start()] + change(site[0]) + latex[site.end() :]
    if "constant" not in texts:
        left, sign, right = step.relation.left, step.relation.sign, step.relation.right
        doubles_left = sign == "<" or sign.startswith(r"\le")
        texts["constant"] = (
            rf"2 \cdot ({left}) {sign} {right}"
            if doubles_left
            else rf"{left} {sign} 2 \cdot ({right})"
        )
    for kind, text in texts.items():
        try:
            twin = step.interpreted and replace(
                step.interpreted, reading=formulas.read(text, interpreted=True)
            )
            yield kind, replace(step, reading=formulas.read(text), interpreted=twin)
        except InputError:
            continue


def is_refuted(mutant, proof):
    """Whether the prover refutes it under just what the proof of the unchanged step needed."""
    reading = mutant.interpreted.reading if proof.reading else mutant.reading
    question = Question(reading, proof.given, mutant.facts, SECONDS)
    premises = question.premises(proof.given, whole=True)
    premises += [Premise(term, "convention") for term in proof.needs]
    return question.ask(premises, 10_000_000).verdict == "refuted"


def planted(step, proof, formulas):
    """The status of each change that makes a proved step false."""
    for kind, mutant in mutants(step, formulas):
        outcome = run_one(partial(is_refuted, mutant, proof), seconds=SECONDS)
        if isinstance(outcome, Finished) and outcome.value:
            finding, _ = findings([mutant], 1, SECONDS)[mutant.number]
            if finding.status != "proved":  # else the rest of its context makes it true
                yield kind, mutant, finding.status


def processor_seconds():
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in used)


def measure(main, labels, tally, show):
    start = processor_seconds()
    formulas, steps = read_steps(read_document(main))
    chosen = labelled(steps, labels)
    found = findings([step for step, _ in chosen], 1, SECONDS)
    tally["seconds"] += processor_seconds() - start
    for step, truth in chosen:
        finding, _ = found[step.number]
        tally[truth, finding.status] += 1
        if show and (truth == "false" or finding.status == "suspect"):
            print(f"  {step.relation.place}  {truth}, {finding.status}", flush=True)
        if finding.status == "proved":
            for kind, mutant, status in planted(step, finding, formulas):
                tally["planted"] += 1
                tally["found"] += status == "suspect"
                if show and status != "suspect":
                    print(f"  {step.relation.place}  {kind}, {status}: {mutant.reading.shown:.150}")


def summarise(part, tally):
    def share(count, total, target):
        return f"{count} of {total}, {count / max(total, 1):.0%} (target: {target})"

    totals = {t: sum(tally[t, s] for s in STATUSES) for t in ("true", "false", "definition")}
    steps = sum(totals.values())
    print(f"{part}: {steps} steps")
    for truth, total in totals.items():
        print(f"  {total} {truth}: " + ", ".join(f"{tally[truth, s]} {s}" for s in STATUSES))
    alarms = tally["true", "suspect"] + tally["definition", "suspect"]
    print("  read:", share(steps - sum(tally[t, "unread"] for t in totals), steps, "90%"))
    print("  true and proved:", share(tally["true", "proved"], totals["true"], "50%"))
    print("  false and proved:", share(tally["false", "proved"], totals["false"], "none"))
    print("  false alarms:", share(alarms, totals["true"], "at most 5%"))
    print("  planted errors found:", share(tally["found"], tally["planted"], "80%"))
    each = 200 * tally["seconds"] / max(steps, 1)
    print(f"  processor time for 200 steps: {each:.0f} s (target: 120 s, a minute on 2 cores)")


if __name__ == "__main__":
    if not sys.argv[1:]:
        print("skipped: name a folder with the papers' sources (see docs/benchmarks/papers.md)")
        sys.exit()
    tallies = {part: Counter() for part in sys.argv[2:3] or ("tuning", "held_out")}
    for part, main, labels in papers():
        if part in tallies and "".join(sys.argv[3:]) in str(main):
            print(main, flush=True)
            measure(Path(sys.argv[1], main), labels, tallies[part], show=part == "tuning")
    for part, tally in tallies.items():
        summarise(part, tally)
    sys.exit(any(tally["false", "proved"] for tally in tallies.values()))
