"""Reads a summary of a paper into its parts and checks it. Plain Python, with no Django."""
