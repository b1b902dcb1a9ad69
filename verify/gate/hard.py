"""Fixed instances: large or skewed enough to show the faults that tiny tables hide."""

import random
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...algorithms import families
from ...algorithms.problem import Problem
from .bounds import a2_bound
from .cases import Instance, PoolCase
from .roles import Role

DELTA = Fraction(1, 20)


def wide(role: Role) -> list[Instance]:
    """Instances for the checks that a few runs settle."""
    if role.name in ("agnostic", "a2", "bandit"):
        return _wide_laws(marginals=role.name != "bandit")
    if role.name == "noisy":
        return _wide_noisy()
    instances = [
        Instance("one row", Problem([[1, 0]])),
        Instance("thresholds(300)", families.thresholds(300)),
        Instance("singletons(70)", families.singletons(70)),
        Instance("subsets(6, 2)", families.subsets(6, 2)),
        Instance("grid(4, 3)", families.grid(4, 3)),
        Instance("random 100 by 24", _random_table(100, 24)),
        Instance("useful points last", _useful_points_last()),
    ]
    deep = Instance("singletons(130)", families.singletons(130))  # outlasts a cap on queries
    if role.name == "identify":
        return [*instances, deep]
    if role.name == "gbs":
        halving = [2**power for power in range(22)]
        return [
            *instances,
            deep,
            Instance("nearly tied splits", _nearly_tied()),
            Instance("skewed 100 by 24", _random_table(100, 24).replace(prior=_weights(100, 300))),
            Instance("halving prior", families.thresholds(21).replace(prior=halving)),
            Instance("doubling prior", families.thresholds(21).replace(prior=halving[::-1])),
        ]
    repeated = Problem(_random_table(9, 5).table.repeat(2, axis=0), prior=_weights(18, 20))
    return [
        *instances,
        Instance("one class", families.thresholds(4).replace(classes=[0] * 5)),
        Instance("repeated rows", repeated),
        Instance("priced 80 by 20", _priced(_random_table(80, 20), classes=7)),
        Instance("70 classes", _priced(_random_table(90, 12), classes=70)),
        Instance("priced useful points last", _priced(_useful_points_last(), classes=3)),
    ]


def edges(role: Role) -> list[Instance]:
    """Instances at the edge of a probabilistic promise. Each gets the full test of its rate."""
    if role.name == "noisy":
        coin = Problem([[0], [1]])  # three net votes just reach 0.95, which is not enough here
        return [
            Instance("one coin", coin, flip_rate=Fraction(27, 100), delta=Fraction(1, 100)),
            _flipped("thresholds(7)", families.thresholds(7), Fraction(1, 10)),
            _flipped("thresholds(15)", families.thresholds(15), Fraction(3, 10)),
            _flipped("singletons(8)", families.singletons(8), Fraction(1, 5)),
        ]
    instances = [_many_rivals(), _faint_thresholds(), _one_rare_point()]
    if role.name != "a2":
        return instances
    instances.insert(0, _ever_finer_thresholds())
    return [replace(instance, label_bound=a2_bound(instance)) for instance in instances]


def counted(role: Role) -> list[Instance]:
    """The instances whose label counts are reported, and kept in a baseline."""
    if role.is_strategy:
        # The two ends have their labels from the start, so the threshold lies between them.
        return [Instance("threshold among 17 points", Problem(families.thresholds(17).table[1:-1]))]
    if role.name == "noisy":
        return edges(role)[1::2]
    if role.probabilistic:
        line = families.thresholds(32)
        clean = _near("thresholds(32), no noise", line, 11, Fraction(0), Fraction(1, 100))
        return [clean, _faint_thresholds()]
    if role.name == "ec2":
        lone = families.singletons(8, empty=False)
        return [
            Instance("one row apart", lone.replace(prior=[2] * 7 + [1], classes=[0] * 7 + [1])),
            Instance(
                "family_b(6), two classes", families.family_b(6).replace(classes=[0] + [1] * 12)
            ),
            Instance("priced thresholds(15)", _priced(families.thresholds(15), classes=5)),
            Instance("priced 20 by 10", _priced(_random_table(20, 10), classes=4)),
        ]
    instances = [
        Instance("thresholds(31)", families.thresholds(31)),
        Instance("intervals(8)", families.intervals(8)),
        Instance("singletons(10)", families.singletons(10)),
        Instance("grid(4, 2)", families.grid(4, 2)),
    ]
    return instances + [Instance("family_b(8)", families.family_b(8))] * (role.name == "gbs")


def pools() -> list[PoolCase]:
    """Each degenerate pool in each state of labelling, with batches of 1, 2, 6 and all."""
    draw = random.Random("pools")
    spread = np.array([[round(draw.gauss(0, 1), 2) for _ in range(2)] for _ in range(300)])
    shapes = {
        "distinct points": spread[:10],
        "repeated rows": spread[:3].repeat(4, axis=0)[[0, 4, 8, 1, 5, 9, 2, 6, 10, 3]],
        "constant pool": np.ones((10, 2)),
    }
    states = {
        "both classes": [0, 1],
        "cold start": [],
        "one class only": [1, 1],
        "the other class only": [0],
        "one point left": [0, 1, 1, 0, 1, 0, 0, 1, 0],
    }
    cases: list[PoolCase] = []
    for shape, X in shapes.items():
        for state, labels in states.items():
            y = np.array(labels + [np.nan] * (len(X) - len(labels)), dtype=np.float64)
            left = len(X) - len(labels)
            for size in sorted({size for size in (1, 2, 6, left) if size <= left}):
                # Half of the time the unlabelled points come first.
                order = slice(None, None, -1 if len(cases) % 2 else 1)
                cases.append(PoolCase(f"{shape}, {state}", X[order], y[order], size, len(cases)))
    y = np.where(np.arange(300) < 292, spread[:, 0] > 0, np.nan)
    return cases + [PoolCase("300 points", spread, y, size, size) for size in (1, 6)]


def _random_table(rows: int, points: int) -> Problem:
    """Distinct rows, over points that range from even splits to lopsided ones."""
    draw = random.Random(f"table {rows} {points}")
    table: dict[tuple[bool, ...], None] = {}
    while len(table) < rows:
        table[tuple(draw.random() < 0.15 + 0.35 * x / points for x in range(points))] = None
    return Problem(list(table))


def _weights(count: int, most: int) -> list[int]:
    draw = random.Random(f"weights {count} {most}")
    return [round(most ** draw.random()) for _ in range(count)]


def _priced(problem: Problem, *, classes: int) -> Problem:
    rows, points = problem.table.shape
    return problem.replace(
        prior=_weights(rows, 30),
        costs=[Fraction(weight, 4) for weight in _weights(points, 40)],
        classes=[row * classes // rows for row in range(rows)],
    )


def _useful_points_last() -> Problem:
    """Eight rows that agree on the first 297 of 300 points."""
    bits = np.arange(8)[:, None] >> np.arange(3) & 1
    return Problem(np.hstack([np.tile(np.arange(297) % 2, (8, 1)), bits]), vc_dimension=3)


def _nearly_tied() -> Problem:
    """520 rows, more than a byte can count, whose first splits are one row short of even."""
    rows = np.arange(520)[:, None]
    return Problem(np.hstack([rows < [259, 260, 261], rows >> np.arange(9) & 1]))


def _flipped(name: str, problem: Problem, rate: Fraction) -> Instance:
    return Instance(f"{name}, flips {rate}", problem, flip_rate=rate, delta=DELTA)


def _wide_noisy() -> list[Instance]:
    line, rate = families.thresholds(300), Fraction(1, 10)
    return [
        _flipped("one row", Problem([[1, 0]]), rate),
        _flipped("useful points last", _useful_points_last(), rate),
        _flipped("random 100 by 24", _random_table(100, 24), Fraction(1, 5)),
        # No number of votes that was fixed for milder noise is enough here.
        _flipped("singletons(6)", families.singletons(6), Fraction(47, 100)),
        _flipped("thresholds(300), first likely", line.replace(prior=[900] + [1] * 300), rate),
        _flipped("thresholds(300), last likely", line.replace(prior=[1] * 300 + [900]), rate),
    ]


def _near(name: str, problem: Problem, row: int, noise: Fraction, epsilon: Fraction) -> Instance:
    """The labels of one row, each flipped with chance ``noise``."""
    law = tuple(1 - noise if cell else noise for cell in problem.table[row].tolist())
    return Instance(name, problem, law, epsilon=epsilon, delta=DELTA)


def _wide_laws(*, marginals: bool) -> list[Instance]:
    tenth = Fraction(1, 10)
    tall = _random_table(70, 12).replace(vc_dimension=6)
    line = Problem(families.thresholds(4).table.repeat(2, axis=0), vc_dimension=1)
    # Its rows differ on the last 40 of 300 points alone.
    long = Problem(np.arange(300) >= np.array([[260], [300]]), vc_dimension=1)
    instances = [
        _near("one row", Problem([[1, 0]]), 0, tenth, tenth),
        _near("repeated rows", line, 5, tenth, tenth),
        _near("pure noise", line, 0, Fraction(1, 2), Fraction(1, 5)),
        _near("labels against a row", line, 4, 1 - tenth, tenth),
        _near("70 rows, first best", tall, 0, tenth, Fraction(1, 20)),
        _near("70 rows, last best", tall, 69, tenth, Fraction(1, 20)),
        _near("300 points, first best", long, 0, Fraction(0), tenth),
        _near("300 points, last best", long, 1, Fraction(0), tenth),
    ]
    if marginals:
        # One heavy point outvotes five light ones, and two have no mass at all.
        opposed = Problem([[0] * 8, [1] * 8], marginal=[1, 1, 1, 0, 1, 1, 0, 45])
        for name, law in (("first", [1] * 7 + [0]), ("last", [0] * 7 + [1])):
            chances = tuple(1 - tenth if one else tenth for one in law)
            title = f"skewed marginal, {name} best"
            instances.append(Instance(title, opposed, chances, epsilon=tenth, delta=DELTA))
        # A sample size that was fixed for a coarser ε is too small here.
        instances.append(_many_rivals(Fraction(1, 100)))
    return instances


def _many_rivals(epsilon: Fraction = Fraction(1, 20)) -> Instance:
    """Nearly fair coins, and 15 rows that are each just over ε worse than the best."""
    table = np.bitwise_count(np.arange(16)[:, None] & np.arange(16)) % 2
    problem = Problem(table, vc_dimension=4)
    noise = Fraction(1, 2) - epsilon * Fraction(51, 50)
    return _near("15 rivals just over ε", problem, 9, noise, epsilon)


def _faint_thresholds() -> Instance:
    """Mean labels of ∓0.4, so that a neighbour of the best row is 0.05 worse."""
    line = families.thresholds(8)
    return _near("thresholds(8), flips 3/10", line, 4, Fraction(3, 10), Fraction(1, 25))


def _one_rare_point() -> Instance:
    """No noise, and only one point, of mass just over ε, tells the best row from the next."""
    problem = Problem(families.singletons(32).table[[0, 3, 20, 29]], vc_dimension=1)
    return _near("one rare point", problem, 2, Fraction(0), Fraction(3, 100))


def _ever_finer_thresholds() -> Instance:
    """Masses shrink towards the threshold, so a passive learner needs over 1/ε labels."""
    side = [8**power for power in range(8)]
    problem = families.thresholds(16).replace(marginal=side[::-1] + side)
    instance = _near("thresholds down to mass 2e-7", problem, 8, Fraction(0), Fraction(1, 10**7))
    return replace(instance, delta=Fraction(1, 10))
