from algorithms.search import learn

from labelproof.verify.gate import gate_tests

test_learn = gate_tests(learn, "gbs")
