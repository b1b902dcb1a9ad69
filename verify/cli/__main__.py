"""Lets ``python -m labelproof.verify.cli`` stand for ``labelproof``."""

from . import main

main()
