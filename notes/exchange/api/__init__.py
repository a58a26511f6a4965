"""The HTTP API under /api/, and its tokens."""
