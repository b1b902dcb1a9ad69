from typing import NamedTuple


class Broken(NamedTuple):
    function: object
    role: str
    check: str
    """The check that should catch it."""
    was: object
    """For a subject that only costs more: the subject whose baseline it is held to."""


class Correct(NamedTuple):
    function: object
    role: str


BROKEN, CORRECT = {}, {}


def broken(role, check, *, was=None):
    def register(function):
        assert function.__name__ not in BROKEN
        BROKEN[function.__name__] = Broken(function, role, check, was)
        return function

    return register


def correct(role):
    def register(function):
        assert function.__name__ not in CORRECT
        CORRECT[function.__name__] = Correct(function, role)
        return function

    return register
