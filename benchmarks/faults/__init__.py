"""Real faults, done to a real server. Each scenario asserts what must hold, and returns what it saw."""
