"""A bibliography's entries, as papers."""
