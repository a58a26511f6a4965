"""Backups and snapshots, restoring them, and checks of what is stored."""
