"""Reports: the proof check as HTML and Markdown, and the pages of the other commands."""
