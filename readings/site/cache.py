"""The cache, which is in the database and so outlives the version of the code that wrote it."""

from collections.abc import Iterable
from typing import Any

from django.core.cache.backends.db import DatabaseCache


class UpgradeSafeCache(DatabaseCache):
    """A pickle names its classes by their paths. An entry whose class has moved or gone counts as missing."""

    def get_many(self, keys: Iterable[Any], version: int | None = None) -> dict[Any, Any]:
        found: dict[Any, Any] = {}
        for key in keys:
            try:
                found |= super().get_many([key], version)
            except (ImportError, AttributeError):
                self.delete(key, version)
        return found
