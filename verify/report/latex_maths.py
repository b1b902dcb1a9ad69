"""Typesets a paper's own LaTeX as MathML, with latex2mathml. Nothing in it becomes markup."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

_KEPT = frozenset(
    [
        "accent",
        "accentunder",
        "columnalign",
        "displaystyle",
        "fence",
        "form",
        "linethickness",
        "lspace",
        "mathvariant",
        "maxsize",
        "minsize",
        "movablelimits",
        "rspace",
        "stretchy",
        "width",
    ]
)
"""The attributes that only shape a formula. Links, styles and classes are dropped."""

_ALPHABETS = {
    "double-struck": ("MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"),
    "script": ("MATHEMATICAL SCRIPT", "SCRIPT"),
    "bold": ("MATHEMATICAL BOLD",),
    "bold-italic": ("MATHEMATICAL BOLD ITALIC",),
}
_RESPELLED = {
    r"\\(mathds|mathbbm)\b": r"\\mathbb",
    r"\\bm\b": r"\\boldsymbol",
    r"\\coloneqq?\b": ":=",
    r"\\(label|tag\*?)\{[^{}]*\}|\\limits\b|\\nolimits\b": "",
    r"\\not\s*=": r"\\ne ",
    r"\\(log|ln|exp)(?![a-zA-Z_^])": r"\\,\\\1\\,",
    r"\\operatorname\*?": r"\\mathrm",
}


@lru_cache(maxsize=4096)
def typeset_latex(latex: str, *, large: bool = False) -> Markup:
    r"""A formula as MathML, or as code if it cannot be typeset.

    >>> print(typeset_latex(r"x \le 1"))
    <math><mrow><mi>x</mi><mo>≤</mo><mn>1</mn></mrow></math>
    """
    text = latex
    for pattern, replacement in _RESPELLED.items():
        text = re.sub(pattern, replacement, text)
    try:
        root = convert_to_element(text or "{}")
        for element in root.iter():
            _clean(element)
        root.attrib = {"displaystyle": "true"} if large else {}
        return Markup(ElementTree.tostring(root, encoding="unicode", method="html"))
    except Exception:  # the library has a dozen errors, with no common base
        return Markup("<code>{}</code>").format(latex)


def _clean(element: ElementTree.Element) -> None:
    element.attrib = {key: value for key, value in element.items() if key in _KEPT}
    if element.text:
        text = re.sub(r"&#x([0-9A-F]{4,5});", lambda found: chr(int(found[1], 16)), element.text)
        element.text = "".join(_in_alphabet(c, element.get("mathvariant", "")) for c in text)


def _in_alphabet(letter: str, variant: str) -> str:
    """Browsers know no ``mathvariant`` but the normal one, and want Unicode's own letters."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for alphabet in _ALPHABETS.get(variant, ()):
        with suppress(KeyError):
            return unicodedata.lookup(f"{alphabet} {name}")
    return letter
