"""What papers cite: references, the works behind them, and which of those are papers of the library."""
