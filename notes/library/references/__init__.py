"""What a reader does with references: ticks, picks, following them, relations, and what to read next."""
