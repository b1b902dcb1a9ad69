"""Tables that could be misread in silence: each is read rightly, or stops with its cause."""

import re
import zipfile
from itertools import product
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from labelproof.algorithms import InputError
from labelproof.verify.tables.reading import Options, read_problem, read_table


def cells(table):
    """Each row as the names of the outcomes that its cells allow."""
    return [
        [
            "/".join(names[o] for o in (table.chart.meanings[t][code] if table.chart else [code]))
            for t, (code, names) in enumerate(zip(row, table.outcomes, strict=True))
        ]
        for row in table.problem.table.tolist()
    ]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("hum,smoke,leak,cause\n1,0,0,belt\n1,1,0,belt\n0,1,0,seal\n0,1,1,seal", "cause"),
        ("Ursache,hum,smoke\nbelt,1,0\nbelt,1,1\nseal,0,1\nseal,0,0", "Ursache"),
        ("hum,cause,smoke\n1,belt,0\n1,belt,1\n0,seal,1\n0,seal,0", "cause"),
        ("hum,smoke,code\n1,0,2\n1,1,2\n0,1,3\n0,0,4", "code"),
        ("sky,wind,go\nsun,low,yes\nsun,high,no\nrain,low,no\nsun,low,yes\nsun,low,yes", "go"),
        ("name,hum,smoke,fix\nA1,1,0,oil\nA2,1,1,oil\nA3,0,1,swap", "fix"),
    ],
)
def test_a_column_that_may_be_the_answer_is_named_whatever_it_is_called(read, text, column):
    with pytest.raises(InputError, match=f"may hold the answer: pass --class {column},"):
        read(text)
    assert read(text, classes=column).warnings == read(text, tests=column).warnings == ()


def test_a_yes_or_no_answer_shows_where_it_alone_follows_from_the_rest(read):
    rows = [(*a, int(a[0] == a[1] or a[4] == 1)) for a in product((0, 1), repeat=6)]
    last = "\n".join(["a1,a2,a3,a4,a5,a6,robot", *(",".join(map(str, row)) for row in rows)])
    first = "\n".join(",".join(line.split(",")[::-1]) for line in last.splitlines())
    for text in (last, first):
        with pytest.raises(InputError, match="--class robot"):
            read(text)
        assert read(text, tests="robot").warnings == ()
    thresholds, singletons = "a,b,c\n0,0,0\n1,0,0\n1,1,0\n1,1,1", "a,b,c\n1,0,0\n0,1,0\n0,0,1"
    assert read(thresholds).warnings == read(singletons).warnings == ()


PERCENT = "strain,gas,acid,growth\nA1,97,2,0\nA2,1,92,99\nA3,100,50,96\nA4,0,3,4"


@pytest.mark.parametrize(
    "text",
    [PERCENT, re.sub(r"(,\d+)", r"\1%", PERCENT), PERCENT.replace("97", "96.5")],
)
def test_percentages_stop_and_a_threshold_reads_them(read, text):
    with pytest.raises(InputError, match=r"look like percentages.*--percent 90.*--test gas,acid"):
        read(text)
    assert cells(read(text, percent=90)) == [
        ["yes", "no", "no"],
        ["no", "yes", "yes"],
        ["yes", "no/yes", "yes"],
        ["no", "no", "no"],
    ]
    assert read(text, percent="50%").chart is None


def test_numbers_that_are_outcomes_are_not_taken_for_percentages(read):
    assert read(PERCENT, tests="gas,acid,growth").outcomes[0] == ("0", "1", "97", "100")
    assert read("name,a,b\nA1,0,100\nA2,100,100").outcomes[0] == ("0", "100")
    assert len(read("name,volts,a,b\nA1,12,0,1\nA2,80,0,1\nA3,12,1,0").tests) == 3
    with pytest.raises(InputError, match="from 50 to 100"):
        read(PERCENT, percent=0.9)


PAIRS = "fault,sign\nbelt,hum\nbelt,smoke\nseal,smoke\nSeal,leak\nseal,leak\n"
TRIPLES = "fault,sign,seen\nbelt,hum,low\nbelt,leak,no\nseal,hum,high\nseal,leak,yes\n"


def test_the_long_form_stops_and_is_turned_into_a_table(read):
    for text in PAIRS, TRIPLES, "case_id,sign\n1,hum\n1,leak\n2,hum\n3,smoke":
        with pytest.raises(InputError, match=r"for each pair .* pass --long"):
            read(text)
    table = read(PAIRS, long=True)
    assert (table.rows, table.tests) == ((("belt",), ("seal",)), ("hum", "smoke", "leak"))
    assert cells(table) == [["yes", "yes", "no"], ["no", "yes", "yes"]]
    wider = TRIPLES.replace("\n", ",x\n")
    assert cells(read(wider, long=True, ignore="4")) == [["low", "no"], ["high", "yes"]]
    assert read(PAIRS, tests="sign").tests == ("fault", "sign")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TRIPLES + "belt,hum,high", "line 2 and a later one disagree about 'belt' and 'hum'"),
        (TRIPLES + "fan,hum,low", "the row from line 6, column 'leak' is blank.*--unknown"),
        (PAIRS + ",hum", "line 7, column 'fault' is blank"),
        (TRIPLES.replace("\n", ",x\n"), "there are 4, so --ignore the others"),
    ],
)
def test_faults_of_a_long_form_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, long=True, header=True)


@pytest.mark.parametrize(
    ("column", "mark", "meant"),
    [
        ("red tan red/tan", "red/tan", "red/tan"),
        ("red tan grey Tan_or_grey", "tan or grey", "grey/tan"),
        ("red tan red_/_grey", "/", "grey/red"),
        ("red tan grey red_or_tan", "or", "red/tan"),
        ("+ - +/-", "+/-", "no/yes"),
        ("+ – ±", "±", "no/yes"),
        ("+ + V", "v", "no/yes"),
        ("yes no variable", "variable", "no/yes"),
        ("2 4 6 2/4", "/", "2/4"),
    ],
)
def test_two_outcomes_in_a_cell_stop_and_are_read_as_either(read, column, mark, meant):
    text = "name,test\n" + "".join(f"h{at},{cell}\n" for at, cell in enumerate(column.split()))
    text = text.replace("_", " ")
    with pytest.raises(InputError, match=r"may mean either outcome: pass --either .* --test test"):
        read(text)
    assert cells(read(text, either=mark))[-1] == [meant]
    assert read(text, tests="test").chart is None


def test_genotypes_and_letter_codes_are_outcomes(read):
    table = read("name,snp,cap\nh1,A/A,f\nh2,A/G,d\nh3,G/G,k\nh4,A/A,v")
    assert table.outcomes == (("A/A", "A/G", "G/G"), ("f", "d", "k", "v"))


def test_unknown_cells_may_go_either_way(read, save):
    text = "name,a,b\nh1,+,?\nh2,-,-\nh3,,+"
    rows = [["yes", "no/yes"], ["no", "no"], ["no/yes", "yes"]]
    assert cells(read(text, unknown="either")) == cells(read(text, either=["?", ""])) == rows
    assert cells(read("name,a,b\nh1,+,?\nh2,-,-", unknown="either")) == rows[:2]
    assert "no cell is marked" in read("a,b\n1,0\n0,1", either="V").warnings[0]
    with pytest.raises(InputError, match="only analyze takes"):
        read_problem(save(text), Options(unknown="either"))


def test_ticks_in_two_cases_are_one_mark(read):
    table = read("name,a,b,c\nh1,X,x,x\nh2,x,,X\nh3,,X,x", unknown="no")
    assert table.problem.table.tolist() == [[1, 1, 0], [1, 0, 0], [0, 1, 0]]
    with pytest.raises(InputError, match="'Hi' and 'hi'"):
        read("name,a\nh1,Hi\nh2,hi\nh3,lo")
    with pytest.raises(InputError, match="'yes' and 'x'"):
        read("name,a\nh1,x\nh2,yes\nh3,", unknown="no")


def test_a_quoted_line_break_with_separators_in_it(read):
    table = read('name,a,b\n"belt:\nworn, loose, or off",1,0\nseal,0,1')
    assert table.rows == (("belt: worn, loose, or off",), ("seal",))


MARKDOWN = """# Faults
Some words, with commas, above.

| fault | `hum` | leak |
|:------|:-----:|-----:|
| **belt** | yes | no |
| seal \\| gasket | no | yes |

And some below.
"""
ARFF = """% A comment, with commas
@RELATION faults
@attribute hum {yes, no}
@attribute 'oil level'\tnumeric
@attribute why {belt, 'worn seal'}
@data
yes,2,belt
{0 no, 1 3, 2 'worn seal'}
no,?,belt
"""


@pytest.mark.parametrize("text", [MARKDOWN, re.sub(r"(?m)^\| ?| ?\|$", "", MARKDOWN)])
def test_markdown(read, text):
    table = read(text)
    assert (table.rows, table.tests) == ((("belt",), ("seal | gasket",)), ("hum", "leak"))
    assert cells(table) == [["yes", "no"], ["no", "yes"]]


def test_arff(read):
    table = read(ARFF, unknown="outcome", tests="why")
    assert table.tests == ("hum", "oil level", "why")
    assert cells(table)[1:] == [["no", "3", "worn seal"], ["no", "unknown", "belt"]]
    with pytest.raises(InputError, match="--class why"):
        read(ARFF, unknown="outcome")


def test_an_integer_attribute_keeps_a_fraction(read):
    text = ARFF.replace("numeric", "INTEGER").replace("yes,2,", "yes,3.5,")
    assert read(text, unknown="outcome", tests="why,2").outcomes[1] == ("3", "3.5", "unknown")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MARKDOWN * 2, "tables at lines 4 and 13"),
        (MARKDOWN.replace("| no |\n", "| no | no |\n"), "line 6 has more cells"),
        (MARKDOWN.replace("| no |\n", "|\n"), "line 6, column 'leak' is blank"),
        (MARKDOWN.replace("-----:|\n", "\n"), "header and its rule do not match"),
        (ARFF, r"row 3, column 'oil level' is '\?'"),
        (ARFF.replace("yes,2", "maybe,2"), "not a readable ARFF file.*line 7"),
        (ARFF.replace("yes,2", "yes,2%,3"), "not a readable ARFF file"),
        (ARFF.partition("@data")[0], "not a readable ARFF file"),
    ],
    ids=range(8),
)
def test_faults_of_markdown_and_arff_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


SHEET = [["name", "a", "b"], ["h1", 1, 0], ["h2", "=1", 1]]


def rewritten(name, *changes):
    with zipfile.ZipFile(name) as old:
        parts = {part: old.read(part) for part in old.namelist()}
    with zipfile.ZipFile(name, "w") as new:
        for part, content in parts.items():
            for pattern, replacement in changes:
                content = re.sub(pattern, replacement, content)
            new.writestr(part, content)
    return name


def test_a_formula_with_no_value_stops_where_the_xml_has_prefixes(save):
    def prefixed(sheet):
        return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", sheet[0]).replace(b"xmlns=", b"xmlns:x=")

    name = rewritten(save({"one": SHEET}), (rb"(?s)<worksheet.*", prefixed))
    with pytest.raises(InputError, match="cell B3 is a formula with no saved value"):
        read_problem(name, Options(unknown="no"))


def test_a_zero_that_stands_in_for_a_formulas_value_stops(save):
    # XlsxWriter saves 0, and asks the spreadsheet to calculate. A spreadsheet does not ask.
    name = rewritten(save({"one": SHEET}), (rb"<v ?/>|<v></v>", b"<v>0</v>"))
    with pytest.raises(InputError, match=r"cell B3 is a formula with no saved value.*recalculate"):
        read_problem(name)
    calculated = rewritten(name, (rb' fullCalcOnLoad="1"', b""))
    assert read_problem(calculated).table.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize("error", ["#SPILL!", "#CALC!", "#WERT!", "#GETTING_DATA", "Err:502"])
def test_a_spreadsheets_error_is_no_outcome_and_no_class(read, error):
    sheets = {"one": [["name", "a", "b"], ["h1", "red", 0], ["h2", error, 1]]}
    with pytest.raises(InputError, match=f"row 3, column 'a' is '{error}'"):
        read(sheets)
    with pytest.raises(InputError, match="the class of row 3"):
        read(sheets, classes="a")


def test_merged_cells_fill_their_places_but_headings_do_not(save):
    book = openpyxl.Workbook()
    rows = (
        ["Key"],
        ["name", "genus", "a", "b"],
        ["h1", "oak", 1],
        ["h2", None, 0, 1],
        ["h3", "elm", None, 0],
    )
    for row in rows:
        book.active.append(row)
    for span in "A1:D1", "B3:B4", "C3:D3", "C4:C5":
        book.active.merge_cells(span)
    book.save("key.xlsx")
    table = read_table(Path("key.xlsx"), Options(classes="genus"))
    assert table.classes == ("oak", "oak", "elm")
    assert table.problem.table.tolist() == [[1, 1], [0, 1], [0, 0]]
    book.active.append(["Conifers"])
    book.active.merge_cells("A6:D6")
    book.save("key.xlsx")
    with pytest.raises(InputError, match="row 6, column 'genus' is blank"):
        read_problem("key.xlsx")


def test_a_frame_in_the_long_form():
    frame = pd.DataFrame({"fault": ["belt", "belt", "seal"], "sign": ["hum", "leak", "leak"]})
    assert cells(read_table(frame, Options(long=True))) == [["yes", "yes"], ["no", "yes"]]
