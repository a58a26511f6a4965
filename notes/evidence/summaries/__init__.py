"""The summary: one document that is begun from the passes, checks itself, and is set like a short paper."""
