"""Keeps each PDF's audit, and shows its findings to the reader, who dismisses them or makes them doubts."""
