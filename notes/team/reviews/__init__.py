"""Comments on shared work, and its review."""
