"""Text that says for itself where its header is: a Markdown table, and Weka's ARFF."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from .....algorithms.errors import InputError
from .grid import Grid, grid_of_rows

MAX_CHARACTERS = 2**24
"""These formats are parsed whole."""

_RULE = re.compile(r"\|?( *:?-+:? *\|)+( *:?-+:?)?")


def is_markdown(sample: list[str]) -> bool:
    """Whether a line with bars is followed by the rule under a header, such as ``|---|:-:|``."""
    lines = [line.strip() for line in sample]
    short = len(lines) > 1 and lines[0].startswith("|") and bool(_RULE.fullmatch(lines[1]))
    return short or any(_RULE.fullmatch(line) and re.search(r"--|:", line) for line in lines[1:])


def is_arff(sample: list[str]) -> bool:
    """Whether the first line that is no comment declares a relation."""
    first = next((line for line in sample if not line.lstrip().startswith("%")), "")
    return bool(re.match(r"\s*@relation\s", first, re.IGNORECASE))


def read_markdown(lines: Iterable[str], source: str) -> Grid:
    """The one table on a page, as it is shown: without emphasis, links or escapes."""
    from markdown_it import MarkdownIt

    whole = _whole(lines, source)
    rows: list[tuple[int, list[str]]] = []
    starts, in_cell = [], False
    for token in MarkdownIt().enable("table").parse("".join(whole)):
        if token.type == "table_open" and token.map:
            starts.append(token.map[0] + 1)
        elif token.type == "tr_open" and token.map:
            rows.append((token.map[0] + 1, []))
        elif in_cell:
            pieces = (" " if c.type == "html_inline" else c.content for c in token.children or ())
            rows[-1][1].append("".join(pieces))
        in_cell = token.type in ("th_open", "td_open")
    if not starts:
        raise InputError(f"{source} looks like Markdown, but its header and its rule do not match")
    if len(starts) > 1:
        raise InputError(f"{source} has tables at lines {starts[0]} and {starts[1]}: keep one")
    for number, texts in rows:  # Markdown would drop spare cells in silence
        if "".join(
            re.split(r"(?<!\\)\|", whole[number - 1].strip().removeprefix("|"))[len(texts) :]
        ).strip():
            raise InputError(f"{source}: line {number} has more cells than the header")
    grid = grid_of_rows(source, rows)
    return replace(grid, row_word="line", headed=True, notes=("a Markdown table",))


def read_arff(lines: Iterable[str], source: str) -> Grid:
    """The attributes as a header, over the data, whether that is dense or sparse."""
    import arff

    text = "".join(line.replace("\t", " ") for line in _whole(lines, source))
    # Weka reads an integer attribute as any number, where the library would cut off a fraction.
    text = re.sub(r"(?im)^( *@attribute .*) integer *$", r"\1 real", text)
    try:
        content = arff.loads(text)
        header = [name for name, _ in content["attributes"]]
        rows = ((at, list(map(_text, row))) for at, row in enumerate(content["data"], start=1))
        grid = grid_of_rows(source, chain([(0, header)], rows))
    except InputError:
        raise
    except arff.ArffException as error:  # its own text fails on a line with a % in it
        cause = error.message.replace("%d", str(error.line))
        raise InputError(f"{source} is not a readable ARFF file: {cause}") from None
    except (ValueError, IndexError) as error:
        raise InputError(f"{source} is not a readable ARFF file: {error}") from None
    return replace(grid, headed=True, class_is_last=True, notes=("an ARFF file",))


def _text(value: str | float | None) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "?" if value is None else str(value)


def _whole(lines: Iterable[str], source: str) -> list[str]:
    kept, size = [], 0
    for line in lines:
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise InputError(f"{source} has over {MAX_CHARACTERS:,} characters: save it as CSV")
        kept.append(line)
    return kept
