"""Weighing a paper: its results as data, the plan to rebuild it, and the critical summary."""
