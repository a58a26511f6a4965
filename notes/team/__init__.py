"""What the members of a library do together."""
