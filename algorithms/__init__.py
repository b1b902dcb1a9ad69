"""Problems, oracles, reference learners, query trees and measures of a finite class.

The concept families are in `labelproof.algorithms.families`, and the Hypothesis strategies in
`labelproof.algorithms.strategies`.
"""

from .appendix_a import rare_points
from .arms import Arms
from .contextual_arms import ContextualArms
from .errors import InputError
from .learners.a2 import a2, a2_steps
from .learners.a2_cover import a2_cover, a2_cover_steps
from .learners.appendix_a import (
    rare_point_search,
    rare_point_search_steps,
    rare_point_verifier,
    rare_point_verifier_steps,
)
from .learners.arms.best_arm import lucb, successive_elimination
from .learners.arms.regret import thompson_sampling, ucb1
from .learners.bandit import bandit, bandit_steps, round_robin_bandit, round_robin_bandit_steps
from .learners.cal import cal, cal_steps
from .learners.ec2 import ec2, ec2_steps
from .learners.gbs import gbs, gbs_steps
from .learners.linear_cal import LinearCAL
from .learners.noisy_copies import noisy_copies, noisy_ec2, noisy_ec2_steps
from .learners.noisy_gbs import noisy_gbs, noisy_gbs_steps
from .learners.passive import passive_erm, passive_erm_steps
from .learners.rectangles import learn_rectangle, rectangle_steps
from .learners.shared.rectangle_grid import Rectangle
from .measures.covers import minimum_cover
from .measures.disagreement import disagreement_coefficient, disagreement_rate
from .measures.risk import error_rates
from .optimal import optimal_tree
from .oracles import Oracle, flip_oracle, function_oracle, law_oracle, target_oracle
from .problem import Problem, vc_dimension
from .trees import Tree, ec2_tree, gbs_tree, learner_tree, tree_cost

__all__ = [
    "Arms",
    "ContextualArms",
    "InputError",
    "LinearCAL",
    "Oracle",
    "Problem",
    "Rectangle",
    "Tree",
    "a2",
    "a2_cover",
    "a2_cover_steps",
    "a2_steps",
    "bandit",
    "bandit_steps",
    "cal",
    "cal_steps",
    "disagreement_coefficient",
    "disagreement_rate",
    "ec2",
    "ec2_steps",
    "ec2_tree",
    "error_rates",
    "flip_oracle",
    "function_oracle",
    "gbs",
    "gbs_steps",
    "gbs_tree",
    "law_oracle",
    "learn_rectangle",
    "learner_tree",
    "lucb",
    "minimum_cover",
    "noisy_copies",
    "noisy_ec2",
    "noisy_ec2_steps",
    "noisy_gbs",
    "noisy_gbs_steps",
    "optimal_tree",
    "passive_erm",
    "passive_erm_steps",
    "rare_point_search",
    "rare_point_search_steps",
    "rare_point_verifier",
    "rare_point_verifier_steps",
    "rare_points",
    "rectangle_steps",
    "round_robin_bandit",
    "round_robin_bandit_steps",
    "successive_elimination",
    "target_oracle",
    "thompson_sampling",
    "tree_cost",
    "ucb1",
    "vc_dimension",
]
