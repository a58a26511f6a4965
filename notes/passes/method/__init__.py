"""The reading method as data and rules."""
