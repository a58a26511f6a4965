"""Which file of a tree a link means, by Obsidian's rules."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from posixpath import basename, normpath

from notes.exchange.imports.folder.trees import Member, Tree
from readings.sources.folding import fold_case

NOTE_SUFFIXES = (".md", ".markdown")


class Finder:
    """Case counts only between files that differ in nothing else. Accents always count."""

    def __init__(self, tree: Tree) -> None:
        self._root = tree.root
        self._exact = {str(member): member for member in tree.members.values()}
        self._by_path: dict[str, Member] = {}
        self._by_name: defaultdict[str, list[Member]] = defaultdict(list)
        for member in sorted(tree.members.values(), key=lambda each: (len(each.path.parts), str(each))):
            self._by_path.setdefault(_key(str(member)), member)
            self._by_name[_key(member.path.name)].append(member)
        self._by_alias: defaultdict[str, set[Member]] = defaultdict(set)
        self._ending_in = cache(self._all_ending_in)

    def add_aliases(self, member: Member, aliases: Iterable[str]) -> None:
        for alias in aliases:
            self._by_alias[_key(alias)].add(member)

    def has_first_claim_to_its_name(self, member: Member) -> bool:
        return self._by_name[_key(member.path.name)][0] is member

    def find(self, name: str, source: Member, *, is_wikilink: bool) -> Member | None:
        """A wiki-link starts from the top, and a Markdown link from its note. Either may give just a path's end."""
        name = unicodedata.normalize("NFC", name.strip()).replace("\\", "/")
        if not name:
            return None
        spellings = [f"{name}{suffix}" for suffix in (*NOTE_SUFFIXES, "")]
        starts = [source.path.parent, self._root]
        if name.startswith("/") or (is_wikilink and not name.startswith(".")):
            starts.reverse()
        for path in (normpath(f"{start}/{spelling}") for start in starts for spelling in spellings):
            if member := self._exact.get(path) or self._by_path.get(_key(path)):
                return member
        for spelling in spellings:
            if members := self._ending_in(_key(spelling).removeprefix("./").lstrip("/")):
                return _nearest(members, source)
        aliased = self._by_alias.get(_key(name), set())
        return next(iter(aliased)) if len(aliased) == 1 else None

    def _all_ending_in(self, ending: str) -> list[Member]:
        return [each for each in self._by_name.get(basename(ending), ()) if _key(f"/{each}").endswith(f"/{ending}")]


def _nearest(members: list[Member], source: Member) -> Member:
    folder = source.path.parts[:-1]
    return next((each for each in members if each.path.parts[: len(folder)] == folder), members[0])


def _key(name: str) -> str:
    return fold_case(" ".join(name.split()))
