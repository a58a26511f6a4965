"""Values from a request's fields, where anything may have been typed."""

from collections.abc import Iterable
from uuid import UUID

from readings.site.refusals import Refused


def parse_uuid(value: str | None) -> UUID:
    try:
        return UUID(value or "")
    except ValueError:
        raise Refused("The request does not say which item it is about.") from None


def parse_uuids(values: Iterable[str]) -> list[UUID]:
    return [parse_uuid(value) for value in values]


def parse_count(value: str | None, default: int = 0) -> int:
    """A whole number of at most nine digits, else the default."""
    return int(value) if value and value.isdecimal() and len(value) <= 9 else default
