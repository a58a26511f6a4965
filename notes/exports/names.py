"""File names that are valid everywhere, can be linked to in Obsidian, and differ whatever the case of their letters."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from uuid import UUID

from pathvalidate import sanitize_filename

LONGEST_BYTES = 120


def safe_name(title: str) -> str:
    words = re.sub(r'[#^\[\]|/\\:*?"<>$`%\s]+', " ", unicodedata.normalize("NFC", title))
    cut = words.strip(" .").encode(errors="ignore")[:LONGEST_BYTES].decode(errors="ignore").strip(" .")
    return str(sanitize_filename(cut, platform="universal")) or "Untitled"


def distinct_names(titles: Iterable[tuple[UUID, str]], earlier: Mapping[UUID, str]) -> dict[UUID, str]:
    """A name that was given earlier stays. Of two with one title, the one that comes second gets its ID as well."""
    names = dict(earlier)
    taken = {name.casefold() for name in names.values()}
    for pk, title in titles:
        if pk not in names:
            stem = safe_name(title)
            choices = (stem, f"{stem} ({pk.hex[:6]})", f"{stem} ({pk.hex})")
            names[pk] = next(name for name in choices if name.casefold() not in taken)
            taken.add(names[pk].casefold())
    return names
