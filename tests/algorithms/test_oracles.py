import numpy as np
import pytest

from labelproof.algorithms import (
    InputError,
    Problem,
    flip_oracle,
    function_oracle,
    law_oracle,
    target_oracle,
)

PROBLEM = Problem([[0, 0, 1], [0, 1, 1]])


def test_a_target_answers_with_its_row_and_counts():
    oracle = target_oracle(Problem([[0, 2, 1]]), 0)
    assert [oracle(np.int8(point)) for point in range(3)] == [0, 2, 1]
    assert oracle.sample([4, 5, 6]).tolist() == [0, 0, 6]
    assert oracle.labels == 18


def test_the_count_does_not_overflow():
    oracle = law_oracle([0.5] * 4, rng=0)
    oracle.sample([2**62] * 4)
    assert oracle.labels == 2**64


def test_flips_happen_at_their_rate_singly_and_in_bulk():
    oracle = flip_oracle(PROBLEM, 0, flip_rate=0.2, rng=0)
    assert oracle.sample([10**8] * 3) / 10**8 == pytest.approx([0.2, 0.2, 0.8], abs=1e-3)
    assert sum(oracle(2) for _ in range(4000)) / 4000 == pytest.approx(0.8, abs=0.04)


def test_a_function_may_answer_in_signs_or_booleans():
    oracle = function_oracle(PROBLEM, [-1, True, 1].__getitem__)
    assert [oracle(point) for point in range(3)] == [0, 1, 1]
    assert (oracle.sample([2, 3, 0]).tolist(), oracle.labels) == ([0, 3, 0], 8)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda oracle: oracle(-1), "point=-1"),
        (lambda oracle: oracle(3), "from 0 to 2"),
        (lambda oracle: oracle(1.0), "point=1.0"),
        (lambda oracle: oracle(True), "point=True"),
        (lambda oracle: oracle.sample([1, 1]), "times="),
        (lambda oracle: oracle.sample([1, -1, 1]), "times="),
        (lambda oracle: oracle.sample([1, 0.5, 1]), "times="),
        (lambda oracle: oracle.sample([1, float("nan"), 1]), "times="),
        (lambda _: target_oracle(PROBLEM, 2), "target=2"),
        (lambda _: flip_oracle(PROBLEM, 0, flip_rate=0.7), "flip_rate=0.7"),
        (lambda _: flip_oracle(Problem([[2]]), 0, flip_rate=0.1), "0 or 1"),
        (lambda _: law_oracle([1.5]), "law="),
        (lambda _: function_oracle(PROBLEM, lambda _: 5)(0), r"label\(0\)=5"),
    ],
)
def test_bad_use_is_named_and_costs_nothing(use, message):
    oracle = target_oracle(PROBLEM, 0)
    with pytest.raises(InputError, match=message):
        use(oracle)
    assert oracle.labels == 0


@pytest.mark.parametrize("asked", [0, 1, 12, 13, 16, 17, 40])
@pytest.mark.parametrize("law", [np.linspace(0, 1, 40), np.arange(40) % 2], ids=["noisy", "sure"])
def test_counts_are_numpys_own_draws_however_many_points_are_asked(asked, law):
    times = np.zeros(40, dtype=np.int64)
    times[np.random.default_rng(asked).permutation(40)[:asked]] = 2 ** np.arange(asked)
    shared, plain = np.random.default_rng(1), np.random.default_rng(1)
    oracle = law_oracle(law, rng=shared)
    for _ in range(3):
        assert oracle.sample(times).tolist() == plain.binomial(times, law).tolist()
    assert shared.random() == plain.random()


@pytest.mark.parametrize("points", [1, 3, 100])
def test_labels_are_counted_past_64_bits(points):
    oracle = law_oracle([1] * points)
    oracle.sample([2**62] * points)
    assert oracle.labels == points * 2**62
