"""Reports: the proof check as HTML and Markdown, and the pages of the other commands."""

from .folder import write_report

__all__ = ["write_report"]
