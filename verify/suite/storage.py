"""Results as JSON: writing them, reading them back, and merging shards."""

import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...algorithms.errors import InputError
from ..base.files import read_json
from ..base.migrations import migrated
from ..base.records import from_plain, reading, to_plain
from ..evidence.verdicts import meets
from .results import ClaimResult, SuiteResult

KIND = "results"


def to_json(result: SuiteResult) -> dict[str, Any]:
    """The document that ``verify --format json`` prints, apart from its schema version."""
    run = to_plain(dataclasses.replace(result, claims=()))
    del run["claims"]
    claims = [_claim_to_json(claim) for claim in result.claims]
    return {
        "kind": KIND,
        "ok": result.ok,
        "counts": result.counts,
        "standings": result.standings,
        **run,
        "theorems": [to_plain(theorem) for theorem in result.theorems],
        "claims": claims,
    }


def _claim_to_json(claim: ClaimResult) -> dict[str, Any]:
    """The main keys hold plain text. Each richer form sits beside its key."""
    steps = tuple(dataclasses.replace(step, obligations=()) for step in claim.steps)
    plain = to_plain(dataclasses.replace(claim, steps=steps))
    del plain["seconds"]
    plain["steps"] = [{k: v for k, v in step.items() if v} for step in plain["steps"]]
    return {
        **plain,
        "source": str(claim.source or ""),
        "assumes": [item.name for item in claim.assumes],
        "witness": claim.witness and claim.witness.values,
        "label": claim.label,
        "place": plain["source"],
        "assumptions": plain["assumes"],
        "explanation": claim.witness.explanation if claim.witness else "",
        "undefined": claim.undefined,
    }


def _claim_from_json(plain: Any) -> ClaimResult:
    """The main keys decide, so a file that was trimmed or edited reads as it looks."""
    witness = None
    if plain["witness"] is not None:
        witness = {"values": plain["witness"], "explanation": plain["explanation"]}
        witness["undefined"] = plain["undefined"]
    described = list(plain["assumptions"])
    assumes = [item for item in described if item["name"] in plain["assumes"]]
    named = [item["name"] for item in described]
    assumes += [{"kind": "user", "name": n, "text": ""} for n in plain["assumes"] if n not in named]
    claim = from_plain(
        ClaimResult, {**plain, "source": plain["place"], "assumes": assumes, "witness": witness}
    )
    return dataclasses.replace(claim, ok=meets(claim.verdict, claim.expected))


def load_results(paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> SuiteResult:
    """Read saved results. Several files must be all the shards of one run."""
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not named:
        raise InputError("no results file was named")
    return _merge([(Path(path), _load(Path(path))) for path in named])


def _load(path: Path) -> SuiteResult:
    document = read_json(path, kind=KIND)
    with reading(path):
        claims = tuple(map(_claim_from_json, migrated(document)["claims"]))
        result = dataclasses.replace(
            from_plain(SuiteResult, {**document, "claims": []}), claims=claims
        )
    index, count = result.shard or (1, 1)
    ids = [claim.id for claim in claims]
    if result.shard is None:
        result = dataclasses.replace(result, order=tuple(dict.fromkeys(ids)))
    if not 1 <= index <= count or not ids or ids != list(result.order[index - 1 :: count]):
        raise InputError(f"{path} is damaged: its claims are not those that the run selected")
    return result


def _merge(parts: list[tuple[Path, SuiteResult]]) -> SuiteResult:
    (first_path, first), found = parts[0], dict[int, Path]()
    count = (first.shard or (1, 1))[1]
    for path, part in parts:
        index, of = part.shard or (1, 1)
        for name in ("seed", "full", "order", "versions"):
            if getattr(part, name) != getattr(first, name) or of != count:
                what = "shard count" if of != count else name.replace("order", "selection")
                raise InputError(
                    f"{first_path} and {path} are not of one run: they differ in {what}"
                )
        if index in found:
            raise InputError(f"{found[index]} and {path} both hold shard {index}/{count}")
        found[index] = path
    for index in range(1, min(count, len(first.order)) + 1):
        if index not in found:
            raise InputError(f"shard {index}/{count} is missing")
    claims = {claim.id: claim for _, part in parts for claim in part.claims}
    return dataclasses.replace(first, claims=tuple(claims[id] for id in first.order), shard=None)
