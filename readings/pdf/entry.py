"""Takes the entries of a reference list apart."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from readings.pdf.cited_names import Opening, find_openings
from readings.pdf.cited_titles import find_titles
from readings.pdf.identifiers import cited_arxiv_id, printed_doi
from readings.pdf.names import split_names
from readings.pdf.printed import LINK_START, YEAR, Printed

LINK = re.compile(
    r"(?:(?:URL|url):? |Available(?: \w+)?: )?(?:https?: ?//|www\.)\S*|\b(?:doi|DOI):? ?10\.\S+"
    r"|\b(?i:PMID|ISBN|ISSN):? ?[\d-]+|[(\[]?(?i:(?:last )?accessed|visited on|cited):? [^)\]]{0,20}?\d{4}[\d/-]*[)\]]?"
)
VENUE_END = re.compile(
    rf"[,.;]? ?(?:\(?\b{YEAR}\b|\b(?:pages?|pp\.|vol\.|volume)|\babs/|arXiv:)|[,.]? \d+(?:\.\d+)? ?[(:,–]|, \d|\.$"
)
SPACED_MARKS = re.compile(
    r"(?: [./:_=?&#~-])+(?: |(?=\w))|(?<=\w)[/_-] (?!https?:|www\.|doi)(?=[a-z\d]+(?:[./]\w|- ?\w+[/.-]))"
    r"|\b10\. (?=\d{4,9} ?/)"
)
MAX_ENTRY_CHARACTERS = 6000


class Entry(NamedTuple):
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    venue: str | None
    arxiv_id: str | None
    doi: str | None


def parse_entry(raw: str) -> Entry:
    """One entry, with no list around it and no italics to go by."""
    return parse_entries([Printed(raw)])[0]


def parse_entries(listed: Sequence[Printed]) -> list[Entry]:
    entries = [replace(entry, text=entry.text[:MAX_ENTRY_CHARACTERS]) for entry in listed]
    openings = find_openings(entries)
    rests = [entry.after(opening.rest) for entry, opening in zip(entries, openings, strict=True)]
    titles = find_titles(rests, [opening.mark for opening in openings])
    parsed: list[Entry] = []
    for entry, opening, (title, rest) in zip(listed, openings, titles, strict=True):
        found = make_entry(entry.text, opening, title, rest)
        if opening.repeats_authors and parsed:
            before = parsed[-1].authors
            found = found._replace(authors=before[:1] + found.authors if found.authors else before)
        parsed.append(found)
    return parsed


def make_entry(text: str, opening: Opening, title: str, rest: str) -> Entry:
    whole = with_whole_links(text)
    cited, doi = cited_arxiv_id(whole), printed_doi(whole)
    rest = " ".join(LINK.sub("", with_whole_links(rest)).split())
    year = opening.year or printed_year(rest, text) or (cited.year if cited else None)
    title = " ".join(title.split()).strip(" .,;:")
    names = re.sub(r"\b(?:and |& )?(?:\d+ )?others?\b|\([^()]*\)|\. \. \.", "", text[: opening.end])
    authors = split_names(names.lstrip("—–_- "))
    is_title = re.search(r"[^\W\d_]{2}", title)
    return Entry(title if is_title else None, authors, year, venue_in(rest), cited.id if cited else None, doi)


def with_whole_links(text: str) -> str:
    """biblatex fills a line by spacing out its links, as in "https : / / example . org" and "2108 . 07732"."""
    if not (link := re.search(rf"{LINK_START}|arXiv: ", text)):
        return text
    return text[: link.start()] + SPACED_MARKS.sub(lambda marks: marks[0].replace(" ", ""), text[link.start() :])


def printed_year(rest: str, text: str) -> int | None:
    years = re.findall(rf"(?<![\w/–:-])(?<!\d\.)({YEAR})(?![\d–/]|-\d|\.\d)", rest) or re.findall(
        rf"\(({YEAR})\)", text
    )
    return int(years[-1]) if years else None


def venue_in(rest: str) -> str | None:
    venue = VENUE_END.split(re.sub(rf"^[ .,;]*(?:[Ii]n:? )?(?:{YEAR} (?=[A-Z]))?", "", rest), maxsplit=1)[0]
    venue = venue.strip(" .,;:(")
    venue = "" if re.match(r"\S*/\S*$", venue) else venue.removesuffix(")" * ("(" not in venue))
    return venue if len(venue) > 1 else None
