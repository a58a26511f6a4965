"""Names of files and tags that are valid everywhere, also in Obsidian, and differ in more than their case."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import count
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


def distinct_tags(names: Iterable[str]) -> dict[str, str]:
    """A tag that is valid as it is has the first claim to its spelling."""
    tags: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names, key=lambda name: (_safe_tag(name) != name, name)):
        stem = _safe_tag(name)
        choices = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        tags[name] = next(tag for tag in choices if tag.casefold() not in taken)
        taken.add(tags[name].casefold())
    return tags


def _safe_tag(name: str) -> str:
    """Obsidian takes letters, digits, emoji, "_", "-" and "/", but not digits alone."""
    spelt = name.lstrip("#").replace("+", " plus ").replace("#", " sharp ").replace("&", " and ")
    kept = (each if re.match(r"[\w/-]", each) or _is_mark_or_emoji(each) else " " for each in spelt)
    tag = "-".join("".join(kept).split()).strip("/") or "tag"
    return f"_{tag}" if tag.isdigit() else tag


def _is_mark_or_emoji(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "So")
