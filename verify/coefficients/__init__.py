"""The disagreement coefficient of a family, and the label bounds that follow."""
