"""Invented papers with planted faults, which measure the table reader and the audit. It shares no code with them."""
