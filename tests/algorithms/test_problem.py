import json
import pickle
from fractions import Fraction

import numpy as np
import pytest

from labelproof.algorithms import InputError, Problem

TABLE = [[0, 0], [0, 1], [1, 1]]


@pytest.mark.parametrize(
    "spelling",
    [TABLE, 2 * np.array(TABLE) - 1, np.array(TABLE, bool), np.uint8(TABLE), np.float32(TABLE)],
)
def test_every_spelling_gives_the_same_signed_codes(spelling):
    assert (2 * Problem(spelling).table - 1).tolist() == [[-1, -1], [-1, 1], [1, 1]]


def test_defaults():
    problem = Problem([*TABLE, [0, 1]])
    assert problem.prior.tolist() == [0.25] * 4
    assert problem.classes.tolist() == [0, 1, 2, 1]
    assert (problem.costs.tolist(), problem.marginal.tolist()) == ([1, 1], [0.5, 0.5])
    assert (problem.vc_dimension, problem.outcomes) == (1, 2)


def test_decimals_tie_exactly():
    prior = Problem(TABLE, prior=[0.1, 0.2, 0.3]).exact_prior
    assert prior[0] + prior[1] == prior[2] == Fraction(1, 2)


def test_a_large_table_is_compact_and_still_signed():
    table = Problem(np.zeros((1100, 1000), bool)).table
    assert table.nbytes == table.size
    assert (2 * table - 1).min() == -1


def test_nothing_can_change_it():
    source = np.array(TABLE)
    problem = Problem(source)
    source[0, 0] = 1
    assert problem.table[0, 0] == 0
    for array in (problem.table, problem.prior, problem.costs, problem.classes, problem.marginal):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    with pytest.raises(AttributeError, match="immutable"):
        problem.table = source


def test_it_survives_json_and_pickle_exactly():
    problem = Problem(TABLE, prior=[1e-12, 1, 3], costs=["1/3", 2], classes="a b a".split())  # noqa: SIM905
    for copy in (
        Problem(**json.loads(json.dumps(problem.as_dict()))),
        pickle.loads(pickle.dumps(problem)),
    ):
        assert copy.exact_prior == problem.exact_prior
        assert copy.exact_costs == (Fraction(1, 3), 2)
        assert copy.classes.tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([[0, 1], [1]], {}, "table=[[0, 1], [1]], but it must be rows of equal length"),
        ([], {}, "table=[], but it must be two-dimensional"),
        ([[]], {}, "at least one row and one point"),
        (None, {}, "table=None"),
        ([[0, float("nan")]], {}, "table[0][1]=nan"),
        ([[0, float("inf")]], {}, "table[0][1]=inf"),
        ([[0, 0.5]], {}, "table[0][1]=0.5"),
        ([[0, -1]], {}, "table[0][1]=-1"),
        ([[0, 10**30]], {}, "table[0][1]="),
        ([[0, "yes"]], {}, "table[0][1]='yes'"),
        ([[0, None]], {}, "table[0][1]=None"),
        (TABLE, {"prior": [1, 0, 1]}, "prior[1]=0, but it must be positive"),
        (TABLE, {"prior": [1, float("nan"), 1]}, "prior[1]=nan"),
        (TABLE, {"prior": [1, 1e-300, 1]}, "between 1e-150 and 1e150"),
        (TABLE, {"prior": [1, 1]}, "len(prior)=2, but it must be 3"),
        (TABLE, {"prior": 1}, "prior=1"),
        (TABLE, {"costs": [1, 0]}, "costs[1]=0, but it must be positive"),
        (TABLE, {"marginal": [0, 0]}, "positive somewhere"),
        (TABLE, {"marginal": [2, -1]}, "marginal[1]=-1"),
        (TABLE, {"classes": [0, None, 1]}, "classes[1]=None"),
        ([[0], [1], [0]], {"classes": [0, 1, 2]}, "classes[0]=0 and classes[2]=2"),
        (TABLE, {"vc_dimension": -1}, "vc_dimension=-1"),
    ],
)
def test_bad_input_is_named(table, options, message):
    with pytest.raises(InputError) as caught:
        Problem(table, **options)
    assert message in str(caught.value)
