"""The templates' environment, which every HTML page shares."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..base.text import counted, decimal, exact_number, visible

MARKS = {
    **{"proved": "●", "bounded": "◐", "tested": "○", "refuted": "✕", "unknown": "?", "error": "!"},
    **{"whole": "●", "conditional": "◕", "finite": "◐", "sampled": "○", "steps": "◇", "cited": "–"},
    **{"printed": "●", "repaired": "◆", "narrower": "◉"},
    **{"passed": "✓", "failed": "✕", "waived": "–", "inconclusive": "?"},
}
"""A shape for each verdict and status, so that none is told by its colour alone."""


def render(template: str, /, **values: Any) -> str:
    """A page from ``templates/``. Every value is escaped, unless it is `Markup`."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=_spelled_out,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(counted=counted, decimal=decimal, exact_number=exact_number)
    environment.globals.update(MARKS=MARKS)
    return environment


def _spelled_out(value: Any) -> Any:
    return Markup(visible(value)) if isinstance(value, Markup) else visible(str(value))
