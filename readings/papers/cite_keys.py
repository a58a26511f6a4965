"""Cite keys: given once, distinct within a library, and changed only by a reader."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase
from uuid import UUID

from django.db.models.functions import Lower

from readings.papers.models import Paper
from readings.sources.names import family_key, fold

LONGEST = 190  # leaves room for a suffix
# What BibTeX or LaTeX would choke on.
FORBIDDEN = re.compile(r"""[\s\x00-\x1f,{}()"#%\\~=$]""")
SMALL_WORDS = frozenset("a an and are as at by do for from how in is of on the to toward towards what with".split())  # noqa: SIM905


def key_for(paper: Paper) -> str:
    """As in vaswani2017attention."""
    words = [word for word in re.findall("[a-z0-9]+", fold(paper.title)) if word not in SMALL_WORDS]
    author = re.sub("[^a-z]", "", family_key(paper.authors[0])) if paper.authors else ""
    if not author:
        return f"{''.join(words[:2])[:40] or 'paper'}{paper.year or ''}"
    return f"{author[:40]}{paper.year or ''}{''.join(words[:1])[:40]}"


def assign_keys(library_id: UUID, wishes: Sequence[tuple[Paper, str]]) -> None:
    """Give each paper the key wished for it, with letters added if that is taken. BibTeX ignores case in keys."""
    stems = [FORBIDDEN.sub("", wish)[:LONGEST] or key_for(paper) for paper, wish in wishes]
    taken = _taken(library_id, stems)
    if taken or len({stem.lower() for stem in stems}) < len(stems):
        taken = _taken(library_id)
    suffixes: dict[str, Iterator[str]] = {}
    for (paper, _), stem in zip(wishes, stems, strict=True):
        paper.cite_key = stem
        while paper.cite_key.lower() in taken:
            paper.cite_key = stem + next(suffixes.setdefault(stem, _suffixes()))
        taken.add(paper.cite_key.lower())


def keep_keys(paper: Paper, keys: Iterable[str]) -> None:
    """Let these keys, which no other paper has, lead to this one as well. The caller saves it."""
    own: dict[str, str] = {}
    for key in filter(None, [*paper.cite_keys, *keys]):
        own.setdefault(key.lower(), key)
    if own:
        paper.cite_key, *others = own.values()
        paper.other_keys = " ".join(others)


def _taken(library_id: UUID, among: Sequence[str] | None = None) -> set[str]:
    # A merged paper's key stays taken: it may be in somebody's manuscript.
    papers = Paper.objects.filter(library_id=library_id)
    if among is not None:
        papers = papers.alias(key=Lower("cite_key")).filter(key__in={*among, *(key.lower() for key in among)})
    return {key.lower() for key in papers.values_list("cite_key", flat=True)}


def _suffixes() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
