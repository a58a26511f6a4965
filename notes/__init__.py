"""What readers make of papers."""
