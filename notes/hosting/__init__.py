"""Keeping a server: backups, their restoration, and checks of what is stored."""
