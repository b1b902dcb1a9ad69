"""The trusted base: the only code that turns evidence into a verdict."""
