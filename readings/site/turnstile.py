"""Makes SQLite's writers take turns.

SQLite keeps no queue: a writer that finds the lock taken sleeps and tries again, while one that writes in a loop, as an
import does, takes the lock back at once. So each writer holds a second lock for as long as it waits for SQLite's, and
the one that has just committed cannot get past it.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import filelock
from django.conf import settings
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

POLL_SECONDS = 0.002
_TAKES_THE_LOCK = re.compile(r"BEGIN|INSERT|UPDATE|DELETE")


class Turnstile:
    def __init__(self, seconds: float) -> None:
        self._lock = filelock.FileLock(Path(settings.DATA_DIR, "locks", "turnstile"), timeout=seconds)

    def __call__(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Mapping[str, Any]
    ) -> Any:
        if context["connection"].connection.in_transaction or not _TAKES_THE_LOCK.match(sql):
            return execute(sql, params, many, context)
        try:
            with self._lock.acquire(poll_interval=POLL_SECONDS):
                return execute(sql, params, many, context)
        except filelock.Timeout as error:
            raise OperationalError("database is locked") from error


def install(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    wrappers = connection.execute_wrappers
    if connection.vendor == "sqlite" and not any(isinstance(each, Turnstile) for each in wrappers):
        wrappers.insert(0, Turnstile(connection.settings_dict["OPTIONS"]["timeout"]))
