"""Results tables as data: the grid that a reader keeps, and the arithmetic on it."""
