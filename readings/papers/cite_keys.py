"""Cite keys: distinct within a library, and never taken away, since each may be in somebody's manuscript."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from readings.papers.models import Paper
from readings.sources.folding import fold
from readings.sources.names import family_key
from readings.sources.people import whole_name

MOST_ASKED_FOR = 1000
LONGEST = 190  # leaves room for a suffix
# What BibTeX or LaTeX would choke on.
FORBIDDEN = re.compile(r"""[\s\x00-\x1f,{}()"#%\\~=$]""")
SMALL_WORDS = frozenset("a an and are as at by do for from how in is of on the to toward towards what with".split())  # noqa: SIM905


def key_for(paper: Paper) -> str:
    """As in vaswani2017attention."""
    words = [word for word in re.findall("[a-z0-9]+", fold(paper.title)) if word not in SMALL_WORDS]
    first = paper.people[0] if paper.authors else {}
    author = re.sub("[^a-z]", "", fold(first.get("family") or first.get("literal") or family_key(whole_name(first))))
    if not author:
        return f"{''.join(words[:2])[:40] or 'paper'}{paper.year or ''}"
    return f"{author[:40]}{paper.year or ''}{''.join(words[:1])[:40]}"


def assign_keys(library_id: UUID, wishes: Sequence[tuple[Paper, str]]) -> None:
    """A free key that is wished for leads to its paper. A paper that is left with none gets one, with letters added."""
    cleaned = [(paper, FORBIDDEN.sub("", wish)[:LONGEST]) for paper, wish in wishes]
    open_wishes = [(paper, key) for paper, key in cleaned if not paper.cite_key or (key and key not in paper.cite_keys)]
    stems = [key or key_for(paper) for paper, key in open_wishes]
    if not stems:
        return
    taken = _taken(library_id, stems)  # BibTeX ignores case in keys.
    for paper, key in open_wishes:
        if key and key.lower() not in taken:
            keep_keys(paper, [key])
            taken.add(key.lower())
    keyless = [(paper, stem) for (paper, _), stem in zip(open_wishes, stems, strict=True) if not paper.cite_key]
    if len(wanted := {stem.lower() for _, stem in keyless}) < len(keyless) or wanted & taken:
        taken |= _taken(library_id)
    suffixes: dict[str, Iterator[str]] = {}
    for paper, stem in keyless:
        key = paper.cite_key or stem
        while not paper.cite_key and key.lower() in taken:
            key = stem + next(suffixes.setdefault(stem, _suffixes()))
        paper.cite_key = key
        taken.add(key.lower())


def keep_keys(paper: Paper, keys: Iterable[str]) -> None:
    """Let these keys, which no other paper has, lead to this one as well. The caller saves it."""
    own: dict[str, str] = {}
    for key in filter(None, [*paper.cite_keys, *keys]):
        own.setdefault(key.lower(), key)
    if own:
        paper.cite_key, *others = own.values()
        paper.other_keys = " ".join(others)


def holders(library_id: UUID, keys: Collection[str]) -> QuerySet[Paper]:
    """The papers that have any of these keys, among others that have several."""
    papers = Paper.objects.filter(library_id=library_id).alias(key=Lower("cite_key"))
    with_several = Paper.objects.filter(library_id=library_id).exclude(other_keys="")
    return papers.filter(Q(key__in={*keys, *map(str.lower, keys)}) | Q(pk__in=with_several))


def _taken(library_id: UUID, among: Sequence[str] | None = None) -> set[str]:
    papers = Paper.objects.filter(library_id=library_id)
    if among is not None and len(among) <= MOST_ASKED_FOR:
        papers = holders(library_id, among)
    return {key.lower() for keys in papers.values_list("cite_key", "other_keys") for key in " ".join(keys).split()}


def _suffixes() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
