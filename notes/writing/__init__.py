"""Whatever a reader writes, and how it is stored and shown."""
