"""Notes that stand by themselves. Each is a Scope with one Text."""
