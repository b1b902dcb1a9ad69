"""Our claims. A topic is a folder, named as its claims' ids begin, and all its files are read."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..evidence.claim import WRITTEN, Claim

_IN_THE_WORKS = (
    *("theta", "sphere", "confidence", "a2", "cover", "noise", "cal", "rectangles", "appendix-a"),
    *("sauer", "halfspace", "gbs", "noisy-gbs", "submodular", "ec2", "bandit"),
)
_FOLDERS = {path.parent.name for path in Path(__file__).parent.glob("*/*.py")} - {"common"}

TOPICS = tuple(dict.fromkeys([*_IN_THE_WORKS, *sorted(f.replace("_", "-") for f in _FOLDERS)]))
"""In the order of the two works, and then any others."""


def claims_in(module: ModuleType) -> list[Claim]:
    """The claims that a module names, alone or in a list or tuple, and any others that it made."""
    named = [value for name, value in vars(module).items() if name != WRITTEN]
    found = [
        item
        for value in (*named, getattr(module, WRITTEN, []))
        for item in (value if isinstance(value, list | tuple) else (value,))
    ]
    return list(dict.fromkeys(item for item in found if isinstance(item, Claim)))


@cache
def topic_claims(topic: str) -> tuple[Claim, ...]:
    """The claims of one topic, file by file in the order of their names."""
    folder = import_module(f".{topic.replace('-', '_')}", __name__)
    files = pkgutil.walk_packages(folder.__path__, f"{folder.__name__}.")
    modules = [import_module(file.name) for file in files]
    for module in modules:
        for claim in getattr(module, WRITTEN, []):
            if claim.id.partition(".")[0] != topic:
                raise ImportError(f"{module.__name__} defines {claim.id}, which is not of {topic}")
    found = [claim for module in modules for claim in claims_in(module)]
    return tuple(claim for claim in dict.fromkeys(found) if claim.id.partition(".")[0] == topic)
