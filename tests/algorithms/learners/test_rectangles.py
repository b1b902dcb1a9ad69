import itertools

import numpy as np
import pytest
from scipy import stats

from labelproof.algorithms import InputError
from labelproof.algorithms.learners import rectangles
from labelproof.algorithms.learners.rectangles import learn_rectangle, rectangle_steps
from labelproof.algorithms.learners.shared import rectangle_grid
from labelproof.algorithms.learners.shared.rectangle_grid import Rectangle, RectangleGrid, grid_rows


class Recorded:
    def __init__(self, label):
        self.label, self.calls = label, []

    def __call__(self, points):
        self.calls.append(points.copy())
        return self.label(points)


def box(dimension):
    return Rectangle(*(tuple(np.linspace(a, a + 0.05, dimension).tolist()) for a in (0.11, 0.88)))


def flipped(target, rate=0.2):
    rng = np.random.default_rng(1)
    return lambda points: target(points) ^ (rng.random(len(points)) < rate)


def test_a_rectangle_is_closed_and_the_empty_one_holds_nothing():
    points = [[0, 0], [0.5, 1], [0.5, 0.2], [0.6, 0.5], [1, 1]]
    assert Rectangle((0, 0.2), (0.5, 1))(points).tolist() == [False, True, True, False, False]
    assert not Rectangle.empty(2)(points).any()
    assert Rectangle.empty(2) == Rectangle((1, 1), (0, 0))


@pytest.mark.parametrize(("dimension", "halvings"), [(1, 14), (2, 15), (5, 17)])
def test_noiseless_labels_take_two_samples_and_binary_searches(dimension, halvings):
    target, parts = box(dimension), 2**halvings
    label = Recorded(target)
    steps = list(rectangle_steps(label, dimension=dimension, rng=0, epsilon=0.05, delta=0.05))
    assert [step.stage for step in steps] == ["seek", *["edges"] * dimension, "check"]
    assert not any(step.mistakes for step in steps)
    first, *searches, last = label.calls
    assert first.shape == last.shape == (88, dimension)
    assert not np.array_equal(first, last)
    assert 2 * dimension * (halvings - 3) <= len(searches) <= 2 * dimension * halvings

    start = np.floor(first[target(first)][0] * parts)
    assert steps[0].guess == Rectangle(tuple(start / parts), tuple((start + 1) / parts))
    cells = np.floor(np.concatenate(searches) * parts)
    assert np.all((cells != start).sum(axis=1) == 1)

    guess = steps[-1].guess
    assert guess.lower + guess.upper == pytest.approx(target.lower + target.upper, abs=1 / parts)
    assert learn_rectangle(target, dimension=dimension, rng=0, epsilon=0.05, delta=0.05) == guess


@pytest.mark.parametrize("ends", [(0, 1), (0, 0.5), (0.25, 1), (1 / 128, 127 / 128)])
def test_a_rectangle_of_whole_cells_is_found_exactly(ends):
    target = Rectangle((ends[0], 0), (ends[1], 0.75))
    for seed in range(5):
        assert learn_rectangle(target, dimension=2, rng=seed, epsilon=0.1, delta=0.1) == target


def test_a_search_labels_a_uniform_point_of_its_cell():
    label = Recorded(box(2))
    for seed in range(10):
        learn_rectangle(label, dimension=2, rng=seed, epsilon=0.05, delta=0.05)
    within = np.concatenate([points for points in label.calls if len(points) == 1]) * 2**15 % 1
    for values in *within.T, (within[:, 0] - within[:, 1]) % 1:
        assert stats.kstest(values, "uniform").pvalue > 0.001


def test_queries_stay_in_the_cube():
    label = Recorded(lambda points: np.ones(len(points)))
    for seed in range(100):
        learn_rectangle(label, dimension=2, rng=seed, epsilon=0.9, delta=0.9)
    points = np.concatenate(label.calls)
    assert 0 < points.min() < 0.01
    assert 0.99 < points.max() < 1


def test_no_positive_label_gives_the_empty_rectangle():
    label = Recorded(lambda points: -np.ones(len(points), dtype=int))
    steps = list(rectangle_steps(label, dimension=3, epsilon=0.05, delta=0.05))
    assert [(step.stage, step.guess) for step in steps] == [("seek", Rectangle.empty(3))]
    assert [len(points) for points in label.calls] == [88]


@pytest.mark.parametrize(("dimension", "epsilon"), [(1, 0.02), (2, 0.2)])
def test_noise_leads_to_a2_on_a_grid(dimension, epsilon):
    target, side = box(dimension), round(2 * dimension / epsilon)
    options = {"dimension": dimension, "rng": 0, "epsilon": epsilon, "delta": 0.05}
    *_, check, last = rectangle_steps(flipped(target), **options)
    assert (check.stage, last.stage) == ("check", "fall-back")
    assert check.mistakes > 0
    ends = np.array(last.guess.lower + last.guess.upper)
    assert ends * side == pytest.approx(np.round(ends * side))
    assert ends == pytest.approx(target.lower + target.upper, abs=1 / side)
    assert learn_rectangle(flipped(target), **options) == last.guess


def test_one_mistake_in_the_check_is_enough_to_fall_back(monkeypatch):
    target, seen = box(2), {}

    def label(points):
        labels = target(points)
        labels[0] ^= len(recorded.calls) > 1 and len(points) > 1 and not seen
        return labels

    def spy(space, count_ones, rng, epsilon, delta):
        seen.update(rows=len(space.rows), count_ones=count_ones, epsilon=epsilon, delta=delta)
        seen.update(masses=set(space.pool.chances))
        return finite_class_steps(space, count_ones, rng, epsilon, delta)

    finite_class_steps, recorded = rectangles.finite_class_steps, Recorded(label)
    monkeypatch.setattr(rectangles, "finite_class_steps", spy)
    *_, check, last = rectangle_steps(recorded, dimension=2, rng=0, epsilon=0.45, delta=0.1)
    assert (check.mistakes, last.stage) == (1, "fall-back")
    assert (seen["rows"], seen["epsilon"], seen["delta"]) == (46**2, 0.225, 0.05)
    assert seen["masses"] == {1 / 81}

    # A cell's labels are those of uniform points within it, in batches.
    recorded.calls.clear()
    times = np.zeros(81, dtype=int)
    times[[0, 9 * 4 + 1, 9 * 4 + 4]] = 3, 70_000, 5
    ones = seen["count_ones"](times)
    assert [len(points) for points in recorded.calls] == [65_536, 4_472]
    assert ones.tolist()[:37] == [0] * 37
    assert ones[9 * 4 + 1] / 70_000 == pytest.approx(2 - 9 * 0.16, abs=0.01)
    assert ones[9 * 4 + 4] == 5


@pytest.mark.parametrize(("dimension", "side"), [(1, 5), (2, 3), (3, 2)])
def test_the_grid_agrees_with_its_table_written_out(dimension, side, monkeypatch):
    monkeypatch.setattr(rectangle_grid, "BLOCK_ROWS", 5)
    grid, rng = RectangleGrid(dimension, side), np.random.default_rng(0)
    total = grid_rows(dimension, side)
    centres = (np.array(list(itertools.product(range(side), repeat=dimension))) + 0.5) / side
    table = np.array([grid.rectangle(row)(centres) for row in range(total)])
    assert len(np.unique(table, axis=0)) == (side * (side + 1) // 2) ** dimension + 1
    assert grid.rectangle(0) == Rectangle.empty(dimension)
    for count in [1, 2, 2, 2, 3, 3, total] * 5:
        rows = rng.choice(total, count, replace=False)
        weights = rng.integers(-9, 9, len(centres))
        assert grid.totals(rows, weights).tolist() == (table[rows] @ weights).tolist()
        assert grid.disputed(rows).tolist() == (table[rows] != table[rows[0]]).any(0).tolist()


def test_a_fall_back_that_is_too_large_is_refused():
    message = r"^the check .* at dimension=2, epsilon=0.044 .* more than 2\*\*24 rectangles$"
    with pytest.raises(InputError, match=message):
        learn_rectangle(flipped(box(2)), dimension=2, rng=0, epsilon=0.044, delta=0.05)


def test_a_label_function_may_overwrite_its_points():
    def label(points):
        labels = box(2)(points).astype(np.uint8)
        points[:] = 0
        return labels

    options = {"dimension": 2, "rng": 0, "epsilon": 0.1, "delta": 0.1}
    assert learn_rectangle(label, **options) == learn_rectangle(box(2), **options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"label": 3}, "label=3, but it must be a function from an array of points to their"),
        ({"label": lambda p: True}, r"label\(points\)=True, but it must be 37 labels: 0 and 1"),
        ({"label": lambda p: p[:, 0]}, r"label\(points\)=array.* 37 labels"),
        ({"label": lambda p: [1] * 38}, r"label\(points\)=\[1, .* 37 labels"),
        ({"label": lambda p: p > 0}, r"(?s:label\(points\)=array.* 37 labels)"),
        ({"label": lambda p: [2] * len(p)}, r"label\(points\)=\[2, .* 37 labels"),
        ({"label": lambda p: ["1"] * len(p)}, r"label\(points\)=\['1', .* 37 labels"),
        ({"dimension": 0}, "dimension=0, but it must be an integer of at least 1"),
        ({"epsilon": 2}, "epsilon=2, but it must be strictly between 0 and 1"),
        ({"delta": 0}, "delta=0, but it must be strictly between 0 and 1"),
        ({"epsilon": 7e-7}, "epsilon=7e-07, but it must be larger: 5269828 points of dimension 2"),
        ({"delta": 1e-11}, "delta=1e-11, but it must be larger: it takes a grid too fine"),
    ],
)
def test_bad_arguments_are_named(change, message):
    options = {"label": box(2), "dimension": 2, "epsilon": 0.1, "delta": 0.1, **change}
    with pytest.raises(InputError, match=f"^{message}"):
        learn_rectangle(**options)


def test_a_sample_of_exactly_the_most_coordinates_is_drawn(monkeypatch):
    monkeypatch.setattr(rectangles, "MAX_COORDINATES", 2 * 37)
    label = Recorded(box(2))
    learn_rectangle(label, dimension=2, rng=0, epsilon=0.1, delta=0.1)
    assert label.calls[0].shape == (37, 2)


@pytest.mark.parametrize(
    ("dimension", "epsilon", "delta", "sizes"),
    [(3, 0.25, 0.5, (9, 9, 24)), (4, 0.3, 0.5, (7, 9, 27)), (1, 0.55, 0.5, (4, 6, 4))],
)
def test_the_sizes_are_those_of_the_theorem(dimension, epsilon, delta, sizes):
    """m = ⌈ln(4/δ)/ε⌉, the least k with 2^k ≥ 8dm/δ, and L = ⌈2d/ε⌉."""
    assert rectangles.rectangle_sizes(dimension, epsilon, delta) == sizes
