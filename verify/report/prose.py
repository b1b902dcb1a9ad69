"""Sets the subscripts and exponents that a sentence spells with _ and ^."""

import re

from markupsafe import Markup

_GROUP = r"\{[^{}]*\}|\((?:[^()]|\([^()]*\))*\)"
_SHORT_NAME = r"(?:(?<=\b\w)|(?<=\b\w\w)|(?<=\b\w′))"
_SCRIPT = re.compile(
    rf"({_SHORT_NAME}_(?:\{{[^{{}}]*\}}|[A-Za-z0-9α-ω₀-₉]{{1,4}}(?![A-Za-z0-9_]))"
    rf"|(?<=\S)\^(?:{_GROUP}|\d+(?:\.\d+)?\b|[^\W\d_]\b))"
)


def prose(text: str) -> Markup:
    """The sentence as HTML. The marks are still in it, unseen, for search and for copying.

    >>> print(prose("c_d < 1"))
    c<sub><span class="unseen">_</span>d</sub> &lt; 1
    """
    parts = _SCRIPT.split(text)
    return Markup().join(_script(part) if odd % 2 else part for odd, part in enumerate(parts))


def _script(text: str) -> Markup:
    tag = "sub" if text[0] == "_" else "sup"
    parts = (text[:2], text[2:-1], text[-1]) if text[1] in "({" else (text[0], text[1:], "")
    opening, closing = (
        m and Markup('<span class="unseen">{}</span>').format(m) for m in parts[::2]
    )
    return Markup("<{0}>{1}{2}{3}</{0}>").format(tag, opening, parts[1], closing)
