"""One table, saved in every way that people save it."""

import io
import os
import threading
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from labelproof.algorithms import InputError, strategies
from labelproof.verify.tables.reading import Options, read_problem, read_table
from labelproof.verify.tables.reading.cells import delimited, grid, workbooks

PLAIN = "name,a,b,c\nZoë,1,0,0\nBob,0,1,0\nCy,1,1,1\n"
CELLS = [[1, 0, 0], [0, 1, 0], [1, 1, 1]]
SHEET = [["name", "a", "b", "c"], ["Zoë", 1, 0, 0], ["Bob", 0, 1, 0], ["Cy", 1, 1, 1]]


def spelled(no, yes):
    return PLAIN.replace("0", "\0").replace("1", yes).replace("\0", no)


SAME = {
    "crlf without a final end": PLAIN.strip().replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "mixed ends": PLAIN.replace("\n", "\r").replace("\r", "\r\n", 1),
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": PLAIN.encode("utf-16-be"),
    "utf-32": PLAIN.encode("utf-32"),
    "windows-1252": PLAIN.encode("cp1252"),
    "windows-1252 from DOS": PLAIN.encode("cp1252") + b"\x1a",
    "windows-1252 that starts like an image": ("BMI and faults\n\n" + PLAIN).encode("cp1252"),
    "an accent far down": ("\n" * 300_000 + PLAIN).encode("cp1252"),
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": PLAIN.replace(",", ";").replace("0", "0,0").replace("1", "1,0"),
    "spaces": PLAIN.replace(",", "  "),
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "stray spaces": PLAIN.replace(",", "\xa0 , "),
    "quotes": "\n".join('"' + line.replace(",", '","') + '"' for line in PLAIN.split()),
    "title": "Faults, by probe\n\n" + PLAIN,
    "padded title": "Faults,,,\n,,,\n" + PLAIN,
    "details": "Exported,today\nBy,me\n" + PLAIN,
    "fence": f"```csv\n{PLAIN}```\n",
    "blank rows": "\n" + PLAIN.replace("\n", "\n \n") + ",,,\n",
    "spare fields": PLAIN.replace("\n", ",\n"),
    "spare field in the header": PLAIN.replace("\n", ",\n", 1),
    "blank corner": PLAIN.removeprefix("name"),
    "no corner, as from R": PLAIN.removeprefix("name,"),
    "signs": spelled("-1", "+1"),
    "minus sign": spelled("−1", "1"),
    "plus and minus": spelled("-", "+"),
    "floats": spelled("0.0", "1.000000000000000000e+00"),
    "yes and no": spelled("No", "YES").replace("YES", "yes", 1),
    "letters": spelled("n", "Y"),
    "truth": spelled("FALSE", "True"),
    "mixed spellings": PLAIN.replace("Cy,1,1,1", "Cy,yes,TRUE,y"),
    "workbook": {"one": SHEET},
    "workbook with a margin": {"one": [["Faults"], [], *([None, *row] for row in SHEET)]},
    "workbook with notes": {"read me": [["Hello"], ["there"]], "one": SHEET, "empty": []},
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_every_form_gives_the_same_table(read, content):
    table = read(content)
    assert table.problem.table.tolist() == CELLS
    assert (table.rows, table.tests) == ((("Zoë",), ("Bob",), ("Cy",)), ("a", "b", "c"))


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    cells=strategies.tables(distinct=True),
    words=st.sampled_from([("0", "1"), ("-1", "1"), ("n", "y"), ("False", "TRUE"), ("", "Y")]),
    separator=st.sampled_from(",;\t"),
    names=st.booleans(),
    header=st.booleans(),
    told=st.booleans(),
    title=st.sampled_from(["", "Faults\n", "My faults\n\n"]),
)
def test_a_table_is_read_rightly_or_refused(
    read, cells, words, separator, names, header, told, title
):
    names = names or words[0] == ""  # without a name, a row of blanks is a blank line
    rows = [[f"h{i}"] * names + [words[cell] for cell in row] for i, row in enumerate(cells)]
    top = [["name"] * names + [f"x{i}" for i in range(len(cells[0]))]] * header
    title *= len(rows[0]) > 1
    text = title + "".join(separator.join(row) + "\n" for row in top + rows)
    try:
        table = read(text, unknown="no", header=header if told else None)
    except InputError as error:
        if "may hold the answer" in str(error):
            columns = range(1 + names, len(rows[0]) + 1)
            table = read(text, unknown="no", header=header, tests=columns)
            assert table.problem.table.tolist() == cells
            return
        assert not told
        assert not header or words[0] == ""
    else:
        assert table.problem.table.tolist() == cells


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Москва", "Казань", "Архангельск"]),
        ("koi8-r", ["Москва", "Казань", "Архангельск"]),
        ("cp1252", ["Besançon", "Orléans", "Châteauroux"]),
        ("cp1253", ["Αθήνα", "Θεσσαλονίκη", "Πάτρα"]),
    ],
)
def test_the_encoding_is_detected_or_given(read, encoding, names):
    data = "name,a,b\n{},1,0\n{},0,1\n{},1,1\n".format(*names).encode(encoding)
    for named in (None, encoding):
        assert [row[0] for row in read(data, encoding=named).rows] == names
    with pytest.raises(InputError, match="is not text in utf-8: name its --encoding"):
        read(data, encoding="utf-8")
    with pytest.raises(InputError, match=r"encoding.*'klingon'"):
        read(data, encoding="klingon")


def test_a_given_encoding_holds_for_the_file_of_priors_too(read, save):
    prior = save("name,w\nさっぽろ,3\nおおさか,1\n".encode("shift_jis"), "prior.csv")
    data = "name,a\nおおさか,0\nさっぽろ,1\n".encode("shift_jis")
    table = read(data, prior=prior, encoding="shift_jis")
    assert table.rows == (("おおさか",), ("さっぽろ",))
    assert table.problem.exact_prior == (0.25, 0.75)


def test_what_was_understood_and_skipped_is_said(read):
    table = read(("Faults\n" + PLAIN.replace(",", ";")).encode())
    assert table.understood[:3] == (
        "UTF-8 text, separated by semicolons",
        "the header is line 2",
        "rows are named by column 'name'",
    )
    assert table.warnings == ("line 1 is skipped as a title: 'Faults'",)


def test_a_header_of_numbers_with_a_spare_field_over_bare_returns(read):
    table = read("0,1,2,3,4,\nu,0,0,0,1\r0,u,1,0,1\r1,1,u,1,0", unknown="outcome")
    assert table.problem.table.tolist() == [[2, 0, 0, 0, 1], [0, 2, 1, 0, 1], [1, 1, 2, 1, 0]]


@pytest.mark.parametrize("dtype", [bool, np.uint8, ">i4", np.float32, str])
def test_npy(save, dtype):
    np.save("table.npy", np.asfortranarray(np.array(CELLS).astype(dtype)))
    assert read_problem("table.npy").table.tolist() == CELLS


def test_arrays_and_frames():
    frame = pd.read_csv(io.StringIO(PLAIN))
    indexed = frame.set_index("name")
    for table in frame, indexed, indexed.astype("boolean"), indexed.astype("category"):
        assert read_table(table).problem.table.tolist() == CELLS
        assert read_table(table).rows == (("Zoë",), ("Bob",), ("Cy",))
    assert read_table(indexed.T, Options(transpose=True)).tests == ("a", "b", "c")
    assert read_table(2 * np.array(CELLS) - 1).problem.table.tolist() == CELLS
    for gap in (
        [[1, None], [0, 1]],
        np.array([[1, np.nan], [0, 1]]),
        np.ma.masked_equal([[1, 7]], 7),
    ):
        with pytest.raises(InputError, match=r"row 1, column 2 is .*--unknown"):
            read_table(gap)
    with pytest.raises(InputError, match="equal length"):
        read_table([[0, 1], [1]])


def test_a_pipe(save):
    os.mkfifo("pipe")
    threading.Thread(target=save, args=(PLAIN, "pipe"), daemon=True).start()
    assert read_problem("pipe").table.tolist() == CELLS


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("a,b\n", "no rows below the header"),
        (PLAIN + "Di,1\n", r"line 5 \('Di'\) has 2 fields, but line 1 has 4"),
        (PLAIN + "Di,1,0,0,1\n", "line 5 .* has 5 fields, but line 1 has 4"),
        (PLAIN.replace("Bob", '"Bob'), "line 3 has a quote that is not closed"),
        (PLAIN.replace("Bob", '"Bob').replace("Cy", 'Cy"'), "line 3 has a quote"),
        (PLAIN + "\0", "line 5 has a zero byte"),
        (bytes(range(256)), "not text: if it is, name its encoding with --encoding"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 9\n", "git lfs pull"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or encrypted"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        ({"one": SHEET, "two": SHEET}, r"\('one', 'two'\).*--sheet"),
        ({"one": [*SHEET, ["Di", "=1-1", 0, 1]]}, "cell B5 is a formula with no saved value"),
        (npy(np.array([[{}]])), "not a readable .npy"),
        (npy(np.ones((9, 9)))[:-8], "not a readable .npy"),
        (npy(np.ones((2, 2, 2))), r"shape \(2, 2, 2\)"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\0" not in value else "",
)
def test_bad_files_get_one_line(read, content, message):
    with pytest.raises(InputError, match=rf"^table\.csv.*{message}.*\Z"):
        read(content)


def test_a_missing_file_and_a_folder(tmp_path):
    for path in tmp_path / "none.csv", tmp_path:
        with pytest.raises(InputError, match="cannot read"):
            read_problem(path)


def test_a_sheet_by_name(read):
    assert len(read({"one": SHEET, "Two": SHEET[:3]}, sheet="two").rows) == 2
    with pytest.raises(InputError, match="no sheet 'six', only 'one'"):
        read({"one": SHEET}, sheet="six")


def test_too_many_cells_are_refused_before_parsing(read, monkeypatch):
    monkeypatch.setattr(grid, "MAX_CELLS", 15)
    monkeypatch.setattr(delimited, "grid_of_rows", None)
    monkeypatch.setattr(workbooks, "_open", None)
    for content in PLAIN, {"one": SHEET}:
        with pytest.raises(InputError, match="too large: the limit is 15 cells"):
            read(content)


def test_huge_tables_are_refused_by_what_they_declare(read, save):
    with pytest.raises(InputError, match="too large"):
        read(
            npy(np.ones((1, 1), dtype=bool)).replace(b"(1, 1), }" + b" " * 8, b"(99999, 99999), }")
        )
    with pytest.raises(InputError, match="too large"):
        read_table(np.broadcast_to(True, (10**5, 10**5)))
    with zipfile.ZipFile("bomb.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/s.xml", b'<dimension ref="A1:ZZ999999"/>' + b" " * 2**24)
    with pytest.raises(InputError, match="too large"):
        read_problem("bomb.xlsx")


def test_a_workbook_with_one_far_cell_is_refused(read, save):

    book = openpyxl.Workbook()
    for row in range(1, 7400):
        book.active.cell(row, 1, 1)
    book.active["XFD7400"] = 1
    book.save("far.xlsx")
    with pytest.raises(InputError, match="too large"):
        read_problem("far.xlsx")
