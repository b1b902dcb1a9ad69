"""Finding, running and storing claims, and wording their results."""
