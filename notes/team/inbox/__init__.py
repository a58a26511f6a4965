"""What happened in a library, and whom it concerns."""
