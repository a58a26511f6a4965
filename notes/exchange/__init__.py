"""What comes into a library, and what leaves it."""
