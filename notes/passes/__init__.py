"""A reader's way through one paper, beside its PDF."""
