"""Accounts, libraries, membership, and who may see what."""
