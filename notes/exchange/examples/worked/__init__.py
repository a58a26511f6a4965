"""A model-written reading of “Attention Is All You Need”."""
