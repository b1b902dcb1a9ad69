"""One call of a subject, inside its own process."""

import random
import traceback
from dataclasses import replace
from typing import Any

import numpy as np

from ...base.errors import describe
from ..cases.case import Case
from ..cases.recorder import Recorder, subject_frames
from ..cases.rows import same
from ..cases.trace import Fault, Trace
from .importing import Loaded

_REFUSED_WRITES = ("is read-only", "a Problem is immutable", "WRITEABLE flag")


def call(loaded: Loaded, case: Case, recorder: Recorder) -> Trace:
    """Run the subject on a case."""
    random.seed(case.global_seed)
    np.random.seed(case.global_seed)
    values = {**case.keywords(), "seed": case.seed}

    def subject(*arguments: Any) -> Any:
        keywords = {
            name: np.random.default_rng(case.seed) if name == "rng" else values[name]
            for name in loaded.keywords
        }
        return loaded.function(*arguments, **keywords)

    arguments = case.arguments(recorder)
    before, given = case.originals(arguments), case.inputs(arguments).values()
    locked = any(isinstance(one, np.ndarray) and not one.flags.writeable for one in given)
    try:
        trace = case.perform(subject, arguments, recorder)
        after = case.inputs(arguments)
        changed = next((name for name in after if not same(after[name], before[name])), None)
        fault = Fault("changed input", f"it changed {changed}") if changed else None
        return replace(trace, fault=fault)
    except BaseException as error:
        return recorder.trace(fault=_fault(error, locked))


def _fault(error: BaseException, locked: bool) -> Fault:
    if isinstance(error, MemoryError):
        return Fault("out of memory", "it ran out of memory")
    frames, text = subject_frames(traceback.extract_tb(error.__traceback__)), describe(error)[:500]
    if isinstance(error, SystemExit):
        return Fault("exited", f"it called sys.exit({error.code!r})", frames)
    if locked and any(words in text for words in _REFUSED_WRITES):
        return Fault("changed input", f"it wrote to the problem: {text}", frames)
    return Fault("raised", f"it raised {text}", frames)
