"""Blanks out what only arranges a formula on the page. Every column stays where it was."""

import re

SPACE = re.compile(
    r"""\s+ | [~\u200b\u2061\u2062] | \\[,;:!>/\s()\[\]]
    | \\begin\{(?:array|alignat|alignedat)\*?\}\s*\{[^{}]*\}
    | \\(?:begin|end)\{(?:(?:sub)?equations?|eqnarray|(?:fl)?align|aligned|gather|gathered|split
      |multline|multlined|(?:display)?math|array|alignat|alignedat)\*?\}
    | \\(?:left|right)\s*\.
    | \\(?:left|right|[bB]igg?[lrm]?|(?:no)?limits|(?:display|text|script)style|nonumber|notag
      |qedhere|qed|allowbreak|displaybreak|enspace|thinspace|hfill|relax|xspace|protect|strut
      |small|footnotesize|scriptsize|normalsize|mathstrut)(?![A-Za-z])""",
    re.VERBOSE,
)
"""What has no mathematical meaning."""

_TOKEN = re.compile(r"\\[A-Za-z]+\*?|\\.|.", re.DOTALL)
_COMMAND = re.compile(r"\\([A-Za-z]+)\*?|\\\\\[[^\]]*(?:pt|em|ex|mm|cm)\]|\\.|(?<!\d)%.*|%\s*\n")
_DROPPED = (
    *("label", "tag", "color", "phantom", "hphantom", "vphantom", "hspace", "vspace", "mspace"),
    *("footnote", "intertext", "shortintertext", "eqref"),
)
_UNWRAPPED = (
    *("boxed", "ensuremath", "mathop", "mathrel", "mathbin", "mathord", "mathopen", "mathclose"),
    *("mathinner", "smash", "lefteqn", "mathclap", "mathllap", "mathrlap", "substack", "shoveleft"),
    "shoveright",
)
_RELATION = re.compile(r"\{?\s*(?:[<>=≤≥]|:=|\\(?:[lg]eq?(?:slant)?|neq?|[lg]t))\s*\}?")


def argument(text: str, start: int) -> tuple[int, int]:
    """Where TeX's next argument starts and ends: a group with its braces, or one token."""
    start += len(text[start:]) - len(text[start:].lstrip())
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth <= 0:
            return start, token.start() + len(token[0].rstrip("*") or "*")
    return start, len(text)


def without_layout(text: str) -> str:
    r"""LaTeX without its comments, labels, colours, and remarks above and below.

    >>> without_layout(r"a \stackrel{(i)}{\le} b % why").split()
    ['a', '\\le', 'b']
    """
    at = 0
    while found := _COMMAND.search(text, at):
        start = found.start()
        end, kept = _kept(text, found)
        if end:
            text = text[:start] + kept.rjust(end - start) + text[end:]
        at = start + 1 if end and not kept.startswith("\\\\") else max(end, found.end())
    return text


def _kept(text: str, found: re.Match[str]) -> tuple[int, str]:
    """Where a piece of layout ends, or 0 if this is none, and what is left of it."""
    command = found[1]
    if not command:
        if found[0].startswith("%"):
            return found.end(), ""
        return (found.end(), "\\\\") if found[0].startswith("\\\\[") else (0, "")
    first, after = argument(text, found.end())
    if command in _DROPPED or command == "textcolor":
        return after, ""
    if command in _UNWRAPPED:
        inside = text[first:after]
        bare = command in ("mathrel", "mathopen", "mathclose", "lefteqn") and inside[:1] == "{"
        return (after, f"{inside[1:-1]} ") if bare else (found.end(), "")
    if command in ("underbrace", "overbrace"):
        remark = re.compile(r"\s*[_^]").match(text, after)
        end = argument(text, remark.end())[1] if remark else after
        return end, text[first:after].ljust(end - first)
    if command in ("stackrel", "overset", "underset"):
        second, end = argument(text, after)
        if _RELATION.fullmatch(text, second, end):
            return end, f"{text[second:end].strip('{}')} "
        if command == "underset":
            return end, f"{text[second:end]}_{text[first:after]} "
    return 0, ""
