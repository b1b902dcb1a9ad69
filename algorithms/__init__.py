"""Problems, oracles and reference learners."""

from .errors import InputError
from .oracles import Oracle, flip_oracle, function_oracle, law_oracle, target_oracle
from .problem import Problem

__all__ = [
    "InputError",
    "Oracle",
    "Problem",
    "flip_oracle",
    "function_oracle",
    "law_oracle",
    "target_oracle",
]
