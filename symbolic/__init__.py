"""Derivations and bound formulas."""
