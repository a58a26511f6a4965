"""Measurements of the running product. docs/figures.md has the commands and what they last gave."""
