"""A JSON export of threepass, read back."""
