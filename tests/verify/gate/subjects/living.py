"""Learners and streams that keep their own state: correct ones, and twins with one fault each."""

import numpy as np

from .registry import broken, correct


def clusters():
    """Twelve tight clusters of uneven size in three classes. A few labels of each are enough."""
    draw = np.random.RandomState(0)
    cluster = draw.choice(12, 600, p=np.arange(1, 13) / 78)
    return (4 * np.eye(12)[cluster] + draw.normal(0, 0.4, (600, 12))).round(2), cluster % 3


def separable():
    """Points of six features, and the side of a plane on which each lies."""
    X = np.random.RandomState(0).normal(size=(900, 6)).round(3)
    return X, (X @ np.arange(1, 7) > 0).astype(int)


@correct("learner")
class FarthestFirst:
    """It asks for the point that is farthest from any label, and predicts the nearest label."""

    def __init__(self, X):
        self.X, self.known, self.labels = X, [], []
        self.distance = np.full(len(X), np.inf)

    def query(self, batch_size):
        distance, picks = self.distance.copy(), []
        distance[self.known] = -1
        for _ in range(batch_size):
            picks.append(self.farthest(distance))
            distance = np.minimum(distance, self.distances_to(picks[-1]))
            distance[picks[-1]] = -1
        return picks

    def teach(self, indices, labels):
        self.measure(indices)
        self.known += list(indices)
        self.labels += list(labels)

    def predict(self, X):
        return self.nearest_label(X, self.X[self.known], self.labels)

    def farthest(self, distance):
        return distance.argmax()

    def measure(self, indices):
        for index in indices:
            self.distance = np.minimum(self.distance, self.distances_to(index))

    def distances_to(self, index):
        return np.linalg.norm(self.X - self.X[index], axis=1)

    @staticmethod
    def nearest_label(X, points, labels):
        return np.array(labels)[((points**2).sum(axis=1) - 2 * X @ points.T).argmin(axis=1)]


class NearlyFarthest(FarthestFirst):
    """Harmless: it takes any point that is within 2% of the farthest."""

    def __init__(self, X, *, rng):
        super().__init__(X)
        self.rng = rng

    def farthest(self, distance):
        return self.rng.choice(np.flatnonzero(distance >= 0.98 * distance.max()))


class StaleDistance(FarthestFirst):
    """After the first labels, teach stops updating the running distance."""

    def measure(self, indices):
        if not self.known:
            super().measure(indices)


class LastBatchOnly(FarthestFirst):
    """Its model is refitted on the last batch, and forgets the others."""

    def teach(self, indices, labels):
        super().teach(indices, labels)
        self.last = indices, labels

    def predict(self, X):
        return self.nearest_label(X, self.X[self.last[0]], self.last[1])


@broken("learner", "independent")
class SharedModel(FarthestFirst):
    """Each new object resets a model that all of them share."""

    def __init__(self, X):
        super().__init__(X)
        SharedModel.fitted = None

    def teach(self, indices, labels):
        super().teach(indices, labels)
        SharedModel.fitted = self.X[self.known], list(self.labels)

    def predict(self, X):
        return self.nearest_label(X, *self.fitted)


@broken("learner", "stateless")
class SharedList(FarthestFirst):
    """A list of the class, and not of the object, grows from run to run."""

    batches = []  # noqa: RUF012

    def teach(self, indices, labels):
        super().teach(indices, labels)
        self.batches.append(indices)

    def farthest(self, distance):
        free = np.flatnonzero(distance >= 0)
        return free[len(self.batches) % len(free)]


@correct("stream")
class Budgeted:
    """It buys the labels of points near its boundary, at most 4 in each 20 points."""

    WINDOW, ALLOWANCE = 20, 4

    def __init__(self):
        self.X, self.y, self.seen, self.left = [], [], 0, self.ALLOWANCE

    def query(self, x):
        self.seen += 1
        if self.seen % self.WINDOW == 0:
            self.refill()
        wanted = self.left > 0 and (not self.X or abs(x[0] @ self.weights) < 0.4)
        self.left -= wanted
        return wanted

    def refill(self):
        self.left = self.ALLOWANCE

    def teach(self, x, label):
        self.X.append(x[0])
        self.y.append(2 * label - 1)
        X = np.array(self.X)
        self.weights = np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ self.y)

    def predict(self, X):
        return (X @ self.weights > 0).astype(int)


class OtherWindow(Budgeted):
    """Harmless: the same share, in windows of half the length."""

    WINDOW, ALLOWANCE = 10, 2


class NeverRefilled(Budgeted):
    def refill(self):
        pass


@broken("learner", "unlabelled-only")
class ForgetsTheFirstLabels(FarthestFirst):
    def query(self, batch_size):
        return np.setdiff1d(range(len(self.X)), self.known[10:])[:batch_size]


@broken("learner", "no-repeats")
class OnePointForAWholeBatch(FarthestFirst):
    def query(self, batch_size):
        return super().query(1) * batch_size


@broken("learner", "valid-answer")
class PredictsSigns(FarthestFirst):
    def predict(self, X):
        return 2 * super().predict(X) - 1


@broken("learner", "inputs-unchanged")
class CentresThePoolInPlace(FarthestFirst):
    def __init__(self, X):
        X -= X.mean(axis=0)
        super().__init__(X)


@broken("learner", "reproducible")
class UnseededModel(FarthestFirst):
    def predict(self, X):
        return np.random.choice([0, 1], len(X))


@broken("stream", "valid-answer")
class DeclinesWithNone(Budgeted):
    def query(self, x):
        return super().query(x) or None


@broken("stream", "independent")
class SharedAllowance(Budgeted):
    def __init__(self):
        super().__init__()
        SharedAllowance.spent = 0

    def query(self, x):
        SharedAllowance.spent += 1
        return self.spent % 3 == 0
