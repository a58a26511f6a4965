"""What concerns many papers at once."""
