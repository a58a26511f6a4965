"""Several readings of one paper side by side, and the reading group that meets about it."""
