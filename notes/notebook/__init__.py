"""Free-standing notes, and the previews and backlinks that tie them to papers. A note is a Scope with one Text."""
