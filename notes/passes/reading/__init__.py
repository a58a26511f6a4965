"""A reader's way through a paper: goal, passes, answers and time."""
