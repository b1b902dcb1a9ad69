"""SymPy's text of a rate or a coefficient, as a reader would write it."""

import re

BETA = "I(x; a, b) is the regularised incomplete beta function"

_RESPELLED = {
    r"betainc_regularized\(([^,]+), ([^,]+), 0, (sin\([^()]*\))\*\*2\)": r"I(\3**2; \1, \2)",
    r"(sin|cos)(\([^()]*\))\*\*2\b": r"\1²\2",
    r"(sin|cos)(\([^()]*\))\*\*3\b": r"\1³\2",
    r"\*\*": "^",
    r"\bpi\b": "π",
    r"\bM(in|ax)\(": r"m\1(",
    r"sqrt\((\d+)\)": r"√\1",
    r"\*(?=[rπ√]\b|[π√])": "",
    r"\*": "·",
    "<=": "≤",
    ">=": "≥",
}


def readable(text: str) -> str:
    """Only the spelling changes.

    >>> readable("betainc_regularized(1/2, 9/2, 0, sin(pi*r)**2) for r < 1/2, then 1")
    'I(sin²(πr); 1/2, 9/2) for r < 1/2, then 1'
    >>> readable("2*r for r <= 1/20"), readable("100*sin(pi/100)")
    ('2r for r ≤ 1/20', '100·sin(π/100)')
    """
    for pattern, spelling in _RESPELLED.items():
        text = re.sub(pattern, spelling, text)
    return text
