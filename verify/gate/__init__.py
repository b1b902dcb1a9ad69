"""The gate: tests a learner or a strategy against what its role promises."""
