"""Brings a document that an earlier release stored to today's form, as it is read."""

from collections.abc import Mapping
from typing import Any


def migrated(document: dict[str, Any], classes: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The document, changed in place. A damaged one raises, as it would in its reader.

    For a baseline, ``classes`` maps the names of adapted strategies to those of their classes.
    """
    if document["kind"] == "results":
        for claim in document["claims"]:
            claim.setdefault("undefined", False)
    if document["kind"] == "baseline" and classes:
        # Adapted strategies of one class shared its name, before records had a tolerance.
        # Such a record binds each of them, until it has its own.
        entries = {one["name"]: one for one in document["subjects"] if one["role"] == "strategy"}
        for name, shared in classes.items():
            if name not in entries and shared in entries and "tolerance" not in entries[shared]:
                document["subjects"].append({**entries[shared], "name": name})
    return document
