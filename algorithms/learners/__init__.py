"""The reference learners, one file each."""
