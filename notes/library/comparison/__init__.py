"""Several papers side by side: what was made of each, and their numbers joined."""
