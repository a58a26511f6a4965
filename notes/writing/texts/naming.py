"""The names of what a text's source points to, for wherever the source itself is shown."""

import re
from collections.abc import Collection, Mapping

from notes.writing.markup.lines import UUID_PATTERN
from notes.writing.texts import embedding, filling, targets
from notes.writing.texts.links import is_link
from notes.writing.texts.models import Link
from readings.teams.access import Viewer
from readings.teams.models import Scope

_BY_ID = re.compile(rf"(!?)\[\[ *([a-z]+:{UUID_PATTERN})[^\[\]|\n]*?(?:\\?\|([^\[\]\n]*))?\]\]")
_ADDRESS = re.compile(rf"(?<=\])\([^\s()]{{0,200}}{UUID_PATTERN}[^()\n]{{0,400}}\)")
_IN_AN_ADDRESS = re.compile(rf"(?<=[/:=]){UUID_PATTERN}")


def names_of(viewer: Viewer, scope: Scope, slot: str, wanted: Collection[str]) -> dict[str, str]:
    """By what stands between the double brackets. What the viewer may not see is left out, like what does not exist."""
    linked = [name for name in wanted if is_link(name)]
    names = embedding.names(viewer, [name for name in wanted if not is_link(name)])
    if not linked:
        return names
    stored = filling.meanings_by_text(Link.objects.filter(text__scope=scope, text__slot=slot, name__in=linked))
    meanings = next(iter(stored.values()), {})
    meanings |= targets.find(scope, [name for name in linked if name not in meanings])
    return names | {
        name: targets.words_for(name, target)
        for name, target in meanings.items()
        if not isinstance(target, Scope) or viewer.may_see(target)
    }


def names_in(viewer: Viewer, scope: Scope, slot: str, bodies: Collection[str]) -> dict[str, str]:
    """What `readable` needs for these versions of one text."""
    wanted = dict.fromkeys(found[2] for body in bodies for found in _BY_ID.finditer(body) if not found[3])
    return names_of(viewer, scope, slot, list(wanted)[: targets.MOST_AT_ONCE])


def readable(source: str, names: Mapping[str, str]) -> str:
    """Markdown with names in the place of IDs, and without the addresses that hold one."""

    def named(found: re.Match[str]) -> str:
        return f"{found[1]}[[{found[3] or names.get(found[2]) or ('a figure or table' if found[1] else 'a link')}]]"

    return _IN_AN_ADDRESS.sub("…", _ADDRESS.sub("", _BY_ID.sub(named, source)))
