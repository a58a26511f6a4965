"""Whether two records are one work. Making one of two loses a paper, and the reverse costs a click: doubt means no."""

import re
from functools import lru_cache
from typing import Any, Protocol

from readings.sources.bibtex_fields import ARXIV_AS_VENUE, field_text
from readings.sources.folding import fold
from readings.sources.likeness import SUBTITLE, VOLUMES, is_respelt, same_title
from readings.sources.names import family_key, title_key
from readings.sources.people import Name, all_names, cited_name, credited, is_group, name_words, whole_name
from readings.sources.record import Record

CHAPTERS = ("incollection", "inbook")
PARTS = (*CHAPTERS, "inproceedings")  # They may carry the DOI of their book.
THESES = ("phdthesis", "mastersthesis", "thesis")
SMALL_WORDS = frozenset({"and", "de", "der", "for", "fur", "in", "of", "on", "the"})


class Placed(Protocol):
    """A record, or a paper."""

    @property
    def venue(self) -> str: ...
    @property
    def volume(self) -> str: ...
    @property
    def issue(self) -> str: ...
    @property
    def pages(self) -> str: ...
    @property
    def bibtex_fields(self) -> Any: ...


def same_under_one_doi(one: Record, other: Record) -> bool:
    """For records that share a DOI: whether nothing speaks against it."""
    if one.arxiv_id and other.arxiv_id:
        return one.arxiv_id == other.arxiv_id
    if (one.authors and other.authors and not _share_an_author(one, other)) or _are_other_things(one, other):
        return False
    if not (one.title and other.title) or title_key(one.title) == title_key(other.title):
        return True
    if one.pages and other.pages:
        if _first_number(one.pages) != _first_number(other.pages):
            return False
        if one.kind == other.kind == "article":
            return True  # Databases translate titles.
    return is_respelt(one.title, other.title) or (
        one.kind not in CHAPTERS and _lacks_a_subtitle(one.title, other.title)
    )


def same_under_one_title(one: Record, other: Record) -> bool:
    """For records that share a title, but no identifier."""
    if (one.arxiv_id or one.doi) and (other.arxiv_id or other.doi):
        return False  # They differ, or are a preprint and its published form.
    if one.url and other.url and one.url != other.url and not (one.venue or one.pages or other.venue or other.pages):
        return False  # Their addresses are all that identifies them.
    if (_is_cited_as_a_preprint(one) and other.venue) or (_is_cited_as_a_preprint(other) and one.venue):
        return False
    return (
        one.year == other.year
        and one.title.count("*") == other.title.count("*")  # as in A* and K*
        and (_same_first_author(one, other) or name_words(one.authors) == name_words(other.authors))
        and not (appeared_apart(one, other) or _are_other_things(one, other))
    )


def _are_other_things(one: Record, other: Record) -> bool:
    """A book and its chapter, a thesis and what was made of it, two chapters, or two versions."""
    for ours, theirs in ((one.kind, other.kind), (other.kind, one.kind)):
        if (ours in VOLUMES and theirs in CHAPTERS) or (ours in THESES and theirs not in (*THESES, "misc")):
            return True
    pairs = ((one.bibtex_fields.get(name), other.bibtex_fields.get(name)) for name in ("chapter", "version"))
    return any(ours and theirs and ours.lstrip("vV") != theirs.lstrip("vV") for ours, theirs in pairs)


def _is_cited_as_a_preprint(record: Record) -> bool:
    cited = record.bibtex_fields.get("journal") or record.bibtex_fields.get("howpublished", "")
    return not record.venue and bool(ARXIV_AS_VENUE.match(field_text(cited)))


def _same_first_author(one: Record, other: Record) -> bool:
    """J. Doe may be Jane Doe, who is not John Doe. The ATLAS Collaboration is not the CMS Collaboration."""
    if not (one.authors and other.authors):
        return not (one.authors or other.authors)
    ours, theirs = (credited(all_names(each.names, each.authors))[0] for each in (one, other))
    if any("literal" in name or is_group(whole_name(name)) for name in (ours, theirs)):
        return {*name_words(one.authors[:1])} - {"the"} == {*name_words(other.authors[:1])} - {"the"}
    given = sorted((_first_given_name(ours), _first_given_name(theirs)), key=len)
    return one.first_author_key == other.first_author_key and given[1].startswith(given[0])


def _first_given_name(name: Name) -> str:
    """Of initials that run together, as in "JA", the first."""
    given = name.get("given", "") if "family" in name else whole_name(name).replace(cited_name(name), "", 1)
    first = next(iter(re.findall(r"[^\W\d_]+", given)), "")
    return fold(first[0] if first.isupper() and len(first) <= 3 else first)


def appeared_apart(one: Placed, other: Placed) -> bool:
    """In different pages, volumes, issues, editions or journals."""
    numbers = zip(_numbers(one), _numbers(other), strict=True)
    differ = (ours and theirs and _first_number(ours) != _first_number(theirs) for ours, theirs in numbers)
    return any(differ) or _venues_differ(one.venue, other.venue)


def _numbers(work: Placed) -> tuple[str, ...]:
    return work.pages, work.volume, work.issue, work.bibtex_fields.get("edition", "")


@lru_cache(maxsize=4096)
def _first_number(written: str) -> str:
    found = re.search(r"[1-9]\d*", written)
    return found[0] if found else title_key(re.split("[-–]", written)[0])


def _venues_differ(one: str, other: str) -> bool:
    """Phys. Rev. D is Physical Review D."""
    ours, theirs = (
        [word for word in re.findall(r"(?<![^\W_])[^\W\d_]+", fold(venue)) if word not in SMALL_WORDS]
        for venue in (one, other)
    )
    if not (ours and theirs):
        return False
    return len(ours) != len(theirs) or not all(
        a.startswith(b) or b.startswith(a) for a, b in zip(ours, theirs, strict=True)
    )


def _share_an_author(one: Record, other: Record) -> bool:
    shared = set(map(family_key, one.authors)) & set(map(family_key, other.authors))
    return bool(shared) or name_words(one.authors) == name_words(other.authors)


def _lacks_a_subtitle(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return same_title(shorter, SUBTITLE.split(longer)[0]) or same_title(one, other)
