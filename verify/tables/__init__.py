"""Users' own tables: reading them, measuring them, and showing the result."""
