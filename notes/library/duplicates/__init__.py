"""Papers that look like one: offering to merge them, and undoing a merge."""
