"""The command line. Each command is a thin layer over a public function."""

from .app import main

__all__ = ["main"]
