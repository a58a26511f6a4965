"""A pasted table in; methods, metrics and numbers out."""
