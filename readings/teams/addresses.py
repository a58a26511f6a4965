"""How an address names its library, as in /in/3f9a1c2e/notes/, and how a finished page is made to do so throughout.

Only a library-wide route takes the prefix: one with a login and no parameters. An object's address never changes.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from uuid import UUID

from django.urls import URLPattern, URLResolver, get_resolver

FIELD = "in_library"
HEADER = "X-Library"

_PREFIXED = re.compile(r"/in/([0-9a-f]{8})(/.*)?")
_CSRF_FIELD = b'<input type="hidden" name="csrfmiddlewaretoken"'
# A tag, as far as the name of an attribute that holds an address. Words in a text that look like one are in no tag.
_TAG_UP_TO_ADDRESS = re.compile(
    rb'<[a-z](?:"[^"]*"|[^">])*\s(?:href|src|(?:form)?action|hx-(?:get|post|put|patch|delete)|(?:hx|data)-[a-z-]*url)'
)
_LONGEST_TAG = 10_000


def key_of(library_id: UUID) -> str:
    """It has to tell apart only the libraries of one account."""
    return library_id.hex[:8]


def is_library_wide(path: str) -> bool:
    return path in _library_wide_paths()


def split_prefix(path: str) -> tuple[str, str]:
    """The key of the library that a path names, if any, and the path as the URL conf knows it."""
    if found := _PREFIXED.fullmatch(path):
        rest = found[2] or "/"
        if is_library_wide(rest) or is_library_wide(f"{rest}/"):
            return found[1], rest
    return "", path


def address_in(library_id: UUID, address: str) -> str:
    path = re.split("[?#]", address, maxsplit=1)[0]
    return _prefix(library_id) + address if is_library_wide(path) else address


def with_addresses_in(library_id: UUID, html: bytes) -> bytes:
    prefix = _prefix(library_id).encode()

    def prefixed(value: re.Match[bytes]) -> bytes:
        tag = html.rfind(b"<", max(0, value.start() - _LONGEST_TAG), value.start())
        in_a_tag = tag >= 0 and _TAG_UP_TO_ADDRESS.fullmatch(html, tag, value.start())
        return value[0] + prefix if in_a_tag else value[0]

    return _library_wide_value().sub(prefixed, html)


def with_forms_in(library_id: UUID, html: bytes) -> bytes:
    """No form can be posted without its CSRF token, so the library goes wherever that is."""
    field = f'<input type="hidden" name="{FIELD}" value="{library_id}">'
    return html.replace(_CSRF_FIELD, field.encode() + _CSRF_FIELD)


def _prefix(library_id: UUID) -> str:
    return f"/in/{key_of(library_id)}"


@cache
def _library_wide_value() -> re.Pattern[bytes]:
    paths = "|".join(map(re.escape, _library_wide_paths()))
    return re.compile(f'="(?=(?:{paths})["?#])'.encode())


@cache
def _library_wide_paths() -> frozenset[str]:
    return frozenset(_paths_without_parameters(get_resolver().url_patterns, "/"))


def _paths_without_parameters(entries: Iterable[URLPattern | URLResolver], above: str) -> Iterator[str]:
    for entry in entries:
        if entry.pattern.regex.groups:
            continue
        if isinstance(entry, URLResolver):
            yield from _paths_without_parameters(entry.url_patterns, f"{above}{entry.pattern}")
        elif getattr(entry.callback, "login_required", True):
            yield f"{above}{entry.pattern}"
