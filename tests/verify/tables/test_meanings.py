"""What columns and cells mean, and the options that settle what is ambiguous."""

from fractions import Fraction

import pandas as pd
import pytest

from labelproof.algorithms import InputError
from labelproof.verify.tables.reading import Options, read_table

ANIMALS = """animal,fur,legs,swims,type
bear,1,4,0,1
boar,1,4,0,1
frog,0,4,1,5
frog,0,4,0,5
crab,0,8,1,7
hen,0,2,0,2
"""
THREE = "name,a,b\nx,1,0\nyy,0,1\nz,1,1\n"


def shares(*weights):
    return tuple(Fraction(weight) / sum(map(Fraction, weights)) for weight in weights)


def weighed(*weights, separator=","):
    rows = zip(THREE.replace(",", separator).split(), ["w", *weights], strict=True)
    return "".join(f"{row}{separator}{weight}\n" for row, weight in rows)


def test_identical_rows_merge_and_their_weights_add(read):
    table = read(ANIMALS, classes="type")
    assert table.rows == (("bear", "boar"), ("frog",), ("frog",), ("crab",), ("hen",))
    assert table.problem.exact_prior == shares(2, 1, 1, 1, 1)
    assert table.classes == ("1", "5", "5", "7", "2")
    assert table.outcomes == (("no", "yes"), ("2", "4", "8"), ("no", "yes"))
    assert table.problem.table[:, 1].tolist() == [1, 1, 1, 2, 0]
    assert read(ANIMALS, distinct=True, tests="type").problem.exact_prior == shares(1, 1, 1, 1, 1)
    assert read(ANIMALS, prior="type").problem.exact_prior == shares(2, 5, 5, 7, 2)


@pytest.mark.parametrize("ignore", ["legs,type", ["LEGS", "5"], [3, 5], "3, #5"])
def test_columns_by_name_or_position(read, ignore):
    assert read(ANIMALS, ignore=ignore).tests == ("fur", "swims")


def test_a_name_that_is_also_a_position(read):
    text = "0,1,2,3\n1,0,0,1\n0,1,1,0\n"
    table = read(text, ignore="1")
    assert table.tests == ("0", "2", "3")
    assert "'#1'" in table.warnings[0]
    assert read(text, ignore="#1").tests == read(text, ignore=1).tests == ("1", "2", "3")


def test_transposed(read):
    table = read("Faults\ntest,x,yy,z\na,1,0,1\nb,0,1,1\nw,1,2,5\n", transpose=True, prior="w")
    assert table.problem.table.tolist() == read(THREE).problem.table.tolist()
    assert (table.rows[1], table.tests) == (("yy",), ("a", "b"))
    assert table.problem.exact_prior == shares(1, 2, 5)
    with pytest.raises(InputError, match=r"column 3, line 'a' is '\?'"):
        read("test,x,z\na,1,?\nb,0,1\n", transpose=True)


@pytest.mark.parametrize(
    ("text", "message", "option", "cells"),
    [
        ("a,b\n1,?\n0,1\n1,0", r"line 2, column 'b' is '\?'.*--unknown", {"unknown": "outcome"},
         [[1, 2], [0, 1], [1, 0]]),
        ("a,b\n1,u\n0,1", "is 'u'.*--unknown no", {"unknown": "no"}, [[1, 0], [0, 1]]),
        ("a,b\n1,n/a\n-1,1\n-1,-1", "is 'n/a'", {"unknown": "no"}, [[1, 0], [0, 1], [0, 0]]),
        ("name,a,b\nAl,Y,\nBo,,Y\nCy,,", "line 3, column 'a' is blank", {"unknown": "no"},
         [[1, 0], [0, 1], [0, 0]]),
        ("name,a,b\nAl,x,\nBo,,x", "is blank", {"unknown": "no"}, [[1, 0], [0, 1]]),
        ("a,b\n1,\n0,", "--ignore b", {"ignore": "b"}, [[1], [0]]),
        ("1,0\n0,1", "line 1 .* may be data.*--no-header", {"header": False}, [[1, 0], [0, 1]]),
        ("Al,1,0\nBo,0,1", "may be data", {"header": False}, [[1, 0], [0, 1]]),
        ("0,1\n0,0\n1,1", "--header", {"header": True}, [[0, 0], [1, 1]]),
        ("red,big\nred,wee\ntan,big", "may be data", {"header": False}, [[0, 0], [0, 1], [1, 0]]),
        ("n,a,b\n1,0,0\n2,0,1\n3,1,0", "column 'n' .* may be an id: pass --id n", {"id": "n"},
         [[0, 0], [0, 1], [1, 0]]),
        (",a\n0,0\n1,1\n2,1", "--id 1", {"id": 1}, [[0], [1]]),
        ("k,a\n1,0\n2,0\n3,1", "--test k", {"tests": "k"}, [[0, 0], [1, 0], [2, 1]]),
        ("a,w\n0,0.25\n1,0.75", "line 2, column 'w' is '0.25'.*--prior w", {"prior": "w"},
         [[0], [1]]),
        ("a,w\n0,25%\n1,75%", "--ignore w", {"ignore": "w"}, [[0], [1]]),
        ("a\nyes\nno\nyse\nno", "line 4, column 'a' is 'yse'.*--test a", {"tests": "a"},
         [[1], [0], [2]]),
    ],
)  # fmt: skip
def test_ambiguity_stops_and_the_named_option_settles_it(read, text, message, option, cells):
    with pytest.raises(InputError, match=message):
        read(text)
    found = read(text, **option).problem.table.tolist()
    assert found == cells


@pytest.mark.parametrize(
    ("column", "outcomes"),
    [
        ("t y f n", ("f", "n", "t", "y")),
        ("-1 0 1 0", ("-1", "0", "1")),
        ("Mild mild. none severe", ("Mild", "none", "severe")),
        ("yes Y no maybe", ("no", "yes", "maybe")),
        ("2 2.0 10 10", ("2", "10")),
    ],
)
def test_spellings_merge_and_codes_do_not(read, column, outcomes):
    rows = "".join(f"h{row},{cell}\n" for row, cell in enumerate(column.split()))
    assert read("name,test\n" + rows).outcomes == (outcomes,)


def test_codes_that_differ_in_case_are_outcomes_once_that_is_said(read):
    text = "name,gene\nh1,AA\nh2,Aa\nh3,aa\nh4,Aa"
    with pytest.raises(InputError, match=r"'AA' and 'Aa'.*--test gene"):
        read(text)
    assert read(text, tests="gene").outcomes == (("AA", "Aa", "aa"),)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (ANIMALS.replace("boar,1,4,0,1", "boar,1,4,0,2"), {"classes": "type"},
         r"'bear' \(line 2, class '1'\) and 'boar' \(line 3, class '2'\) are identical"),
        (ANIMALS.replace(",7", ","), {"classes": "type"}, "class of line 6 is blank"),
        (ANIMALS, {}, "column 'type' may hold the answer: pass --class type"),
        (ANIMALS.replace("type", "cases"), {}, "may hold the rows' weights: pass --prior cases"),
        (THREE.replace(",b", ",Diagnosis (final)"), {}, "may hold the answer"),
        (THREE + "Total,2,2", {}, "line 5 looks like a row of totals"),
        ("a,b,c\n1,0,1\n1,1,0\n0,1,1\n2,2,2", {}, "line 5 looks like a row of totals"),
        ("a,b\n-,mm\n1,0\n0,1", {}, "if line 2 holds units or a note, delete it"),
        (THREE + "cost,5,2", {}, "--costs 'cost'"),
        (THREE + "minutes,5,2", {}, "--costs 'minutes'"),
        (THREE + "Time (min),5,0.5", {}, "line 5 may hold the tests' costs"),
        (THREE + THREE, {"header": True}, "line 5 repeats the header"),
        (THREE, {"header": False}, "line 1, column 2 is 'a'"),
        (THREE, {"ignore": "c"}, "--ignore 'c' is not one of the columns: name, a, b"),
        (THREE, {"ignore": 0}, "--ignore '0' is not one"),
        (THREE, {"ignore": "a,b"}, "no column is left"),
        (THREE, {"ignore": "a", "classes": "a"}, "both --ignore and --class"),
        (THREE, {"prior": "a", "distinct": True}, "pass one of them"),
        (THREE, {"prior": "none.csv"}, "neither a column nor a file"),
        (THREE, {"costs": "none.csv"}, "not a file, a row of the table"),
        (THREE, {"costs": "1,-2"}, "entry 2 is '-2', but a cost must be a positive number or 0"),
        (THREE, {"costs": "1,2,3"}, "3 costs, but the table has 2 tests"),
        (THREE, {"costs": "a=1"}, "no cost for 'b'"),
        (THREE, {"costs": "a=1,b=1,c=2"}, "'c', which is not a test"),
        (THREE, {"unknown": "yes"}, "unknown='yes'"),
        ("a,a\n1,0\n0,1", {"ignore": "a"}, "several columns: write 1 or 2"),
        (weighed(1, 0, 2), {"prior": "w"}, "line 3, column 'w' is '0'.*positive"),
        (weighed(1, -1, "nan"), {"prior": "w"}, "line 3.*positive"),
        (weighed("1e999", 1, 1), {"prior": "w"}, "1e-100 to 1e100"),
        (weighed("50%", 0.25, 0.25), {"prior": "w"}, "as a percentage, or none"),
        (weighed("1.250", 3, 4, separator=";"), {"prior": "w"}, "'1.250'.*--decimal"),
        (weighed('"1,250"', 3, 4), {"prior": "w"}, "'1,250'.*--decimal"),
    ],
)  # fmt: skip
def test_mistakes_are_named(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@pytest.mark.parametrize(
    ("text", "options", "warning"),
    [
        (ANIMALS, {"tests": "type"}, "are named frog"),
        ("a,b,notes\n1,0,fine\n0,1,", {}, "column 'notes' is skipped"),
        (THREE + "see below,,", {"unknown": "no"}, "every test is blank or unknown: line 5"),
        (weighed(0.2, 0.2, 0.2), {"prior": "w"}, "sums to 0.6"),
        (weighed("Ill", "ill", "well"), {"classes": "w"}, "'ill' is read as 'Ill'"),
    ],
)
def test_guesses_are_warned_of(read, text, options, warning):
    assert any(warning in given for given in read(text, **options).warnings)


@pytest.mark.parametrize(
    ("cells", "decimal", "weights"),
    [
        (["50%", "25 %", "25%"], None, [2, 1, 1]),
        (["0,5", "0,25", "2,5e-1"], None, [2, 1, 1]),
        (["0.333", "0.333", ".333"], None, [1, 1, 1]),
        (["1/2", "1/3", "1/6"], None, [3, 2, 1]),
        (["1.234,5", "1\xa0000", "0,5"], None, [2469, 2000, 1]),
        (["1,234.5", "1,000", "0.5"], None, [2469, 2000, 1]),
        (["1.250", "2", "1"], "comma", [1250, 2, 1]),
        (["1.250", "2", "1"], "point", [5, 8, 4]),
    ],
)
def test_priors_as_people_write_them(read, cells, decimal, weights):
    table = read(weighed(*cells, separator=";"), prior="w", decimal=decimal)
    assert table.problem.exact_prior == shares(*weights)
    assert table.warnings == ()


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("1\n2\n5\n", ""),
        ("1,2,5", ""),
        ("prior\n0,125\n0,25\n0,625\n", ""),
        ("0,125\n0,25\n0,625\n", ""),
        ("z,5\nX,1\nyy,2\n", ""),
        ("My prior\n\nname;weight\nz;5\nx;1\nyy;2,0\n", ""),
        ("z,x,yy\n5,1,2\n", ""),
        ("name,old,new\nx,1,1\nyy,1,2\nz,1,5", ":new"),
        ("0,1,2,\n.3,.125,.2\r.3,.25,.3\r.3,.625,.5", ":1"),
        ("0,1,2,\n.3,.125,.2\r.3,.25,.3\r.3,.625,.5", ":#2"),
        ("0\n1\n2\n5\n", ""),
    ],
)
def test_a_prior_in_a_file(read, save, text, column):
    assert read(THREE, prior=save(text, "p.csv") + column).problem.exact_prior == shares(1, 2, 5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\n2\n", "2 weights, but the table has 3 rows"),
        ("4\n1\n2\n5\n", "4 weights, but the table has 3 rows"),
        ("old,new\n1,1\n1,2\n1,5", r"several columns .*--prior p.csv:old"),
        ("x,1\nyy,2\nq,5", "'q', which is not a row"),
        ("x,1\nx,2\nyy,2\nz,5", "'x' twice"),
    ],
)
def test_a_bad_prior_file(read, save, text, message):
    with pytest.raises(InputError, match=message):
        read(THREE, prior=save(text, "p.csv"))


def test_costs_in_every_form(read, save):
    files = [
        save(text, f"{index}.csv")
        for index, text in enumerate(
            ["b,2.5\na,4", "b,a\n2.5,4", "4\n2.5", "test,cost\na,$4\nb,$2.50"]
        )
    ]
    series = pd.Series({"b": 2.5, "a": 4})
    for costs in "4,2.5", "4;2,5", "b=2.5, a=4", [4, 2.5], series, series.to_dict(), *files:
        assert read(THREE, costs=costs).problem.exact_costs == (4, Fraction(5, 2)), costs
    assert read("a,name,b\n1,x,0\n0,z,1\n4,cost,2", costs="cost").problem.exact_costs == (4, 2)
    table = read(THREE + "Price,4,2.5", costs="price")
    assert (len(table.rows), table.problem.exact_costs) == (3, (4, Fraction(5, 2)))


def test_a_series_follows_the_index_of_its_frame():
    frame = pd.DataFrame({"a": [0, 1, 1], "b": [0, 0, 1]}, index=[2, 0, 1])
    prior, classes = pd.Series([1, 2, 5]), pd.Series(["p", "q", "q"])
    table = read_table(frame, Options(prior=prior, classes=classes))
    assert (table.problem.exact_prior, table.classes) == (shares(5, 1, 2), ("q", "p", "q"))


def test_a_series_of_a_frame_with_a_column_of_names():
    frame = pd.DataFrame({"name": ["x", "w", "z"], "a": [0, 1, 1], "b": [0, 0, 1]}, index=[7, 3, 5])
    table = read_table(frame, Options(prior=pd.Series([2, 5, 1], index=[3, 5, 7])))
    assert (table.rows, table.tests) == ((("x",), ("w",), ("z",)), ("a", "b"))
    assert table.problem.exact_prior == shares(1, 2, 5)
