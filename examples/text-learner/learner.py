import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import ComplementNB


class TicketLearner:
    """Sorts support tickets by topic, and asks about those that it is least sure of."""

    def __init__(self, X, *, classes):
        self.words = TfidfVectorizer()
        self.pool = self.words.fit_transform(X)
        self.model, self.classes = ComplementNB(alpha=0.1), np.arange(classes)
        self.unlabelled = np.ones(len(X), dtype=bool)

    def query(self, batch_size):
        free = np.flatnonzero(self.unlabelled)
        chances = np.sort(self.model.predict_proba(self.pool[free]), axis=1)
        return free[np.argsort(chances[:, -1] - chances[:, -2], kind="stable")[:batch_size]]

    def teach(self, indices, labels):
        self.unlabelled[indices] = False
        self.model.partial_fit(self.pool[indices], labels, self.classes)

    def predict(self, X):
        return self.model.predict(self.words.transform(X))
