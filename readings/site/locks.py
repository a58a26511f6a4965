"""Named locks that hold across processes, and that end with the process that holds them, however it dies.

SQLite is shared by one machine, so a file serves. PostgreSQL may be shared by many, so the database holds the lock.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

import filelock
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections


class Lock(Protocol):
    def acquire(self, *, wait: bool) -> bool:
        """Takes the lock, or makes sure that it is still held."""

    def release(self) -> None: ...

    def discard(self) -> None:
        """Releases a lock whose name will not be used again, and leaves nothing of it behind."""


class FileLock:
    def __init__(self, name: str) -> None:
        self.path = Path(settings.DATA_DIR, "locks", name)
        self.lock = filelock.FileLock(self.path)

    def acquire(self, *, wait: bool) -> bool:
        try:
            self.lock.acquire(blocking=wait)
        except filelock.Timeout:
            return False
        return True

    def release(self) -> None:
        self.lock.release(force=True)

    def discard(self) -> None:
        self.release()
        with suppress(OSError):
            self.path.unlink()


class AdvisoryLock:
    def __init__(self, name: str) -> None:
        self.key = int.from_bytes(hashlib.sha256(f"threepass:{name}".encode()).digest()[:8], signed=True)
        # A connection of its own, because Django closes the usual one between requests and between jobs.
        self.connection = connections.create_connection(DEFAULT_DB_ALIAS)

    def acquire(self, *, wait: bool) -> bool:
        try:
            with self.connection.cursor() as cursor:
                if wait:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [self.key])
                    return True
                cursor.execute("SELECT pg_try_advisory_lock(%s)", [self.key])
                return bool(cursor.fetchone()[0])
        except Error:
            self.connection.close()  # So that the next attempt connects afresh.
            raise

    def release(self) -> None:
        if self.connection.connection is not None:
            # Closing would free it too, but only once the server has noticed.
            with suppress(Error), self.connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock_all()")
        self.connection.close()

    discard = release


def named_lock(name: str) -> Lock:
    return AdvisoryLock(name) if connection.vendor == "postgresql" else FileLock(name)


@contextmanager
def holding(name: str) -> Iterator[None]:
    """Waits for the lock, and holds it for the length of the block."""
    lock = named_lock(name)
    try:
        lock.acquire(wait=True)
        yield
    finally:
        lock.release()


def is_held(name: str) -> bool:
    lock = named_lock(name)
    try:
        return not lock.acquire(wait=False)
    finally:
        lock.release()
