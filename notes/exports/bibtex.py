"""Papers as BibTeX entries, under their cite keys."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from notes import markup
from notes.exports import tex
from notes.exports.selection import Selection, in_batches
from readings.papers.models import Paper
from readings.sources.names import SUFFIX

VENUE_FIELDS = {
    "article": "journal",
    **dict.fromkeys(("inproceedings", "incollection", "inbook"), "booktitle"),
    **dict.fromkeys(("phdthesis", "mastersthesis"), "school"),
    "techreport": "institution",
}


def key_of(paper: Paper) -> str:
    """A paper gets its key once its details are known."""
    return paper.cite_key or f"paper{paper.pk.hex[:8]}"


def library_bibtex(selection: Selection) -> Iterator[bytes]:
    for papers in in_batches(selection.papers.filter(trashed_at=None).prefetch_related("tags")):
        yield "".join(entry(paper, [tag.name for tag in paper.tags.all()]) for paper in papers).encode()


def entry(paper: Paper, tags: Iterable[str] = ()) -> str:
    kind = paper.kind if re.fullmatch("[a-z]+", paper.kind) else "misc"
    preprint = f"arXiv:{paper.arxiv_id}" if paper.arxiv_id and kind in ("misc", "article") else ""
    fields = {
        # A second pair of braces keeps the capitals.
        "title": f"{{{with_maths(paper.name)}}}",
        "author": " and ".join(map(_author, paper.authors)),
        "year": str(paper.year or ""),
        VENUE_FIELDS.get(kind, "howpublished"): tex.words(paper.venue or preprint),
        "volume": tex.words(paper.volume),
        "number": tex.words(paper.issue),
        "pages": re.sub(r"\s*[-–]+\s*", "--", tex.words(paper.pages)),
        "publisher": tex.words(paper.publisher),
        "doi": _verbatim(paper.doi, "<>"),
        "eprint": _verbatim(paper.arxiv_id),
        "archiveprefix": "arXiv" if paper.arxiv_id else "",
        "primaryclass": tex.words(paper.categories[0]) if paper.arxiv_id and paper.categories else "",
        "url": _verbatim(paper.url, "%#?=&"),
        "keywords": tex.words(", ".join(sorted(tags))),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key_of(paper)},\n{lines}}}\n\n"


def with_maths(title: str) -> str:
    def written(span: markup.Segment) -> str:
        is_formula = span.kind == "math" and not span.display and not re.search(r"\\[{}]|\\tag", span.content)
        safe = tex.formula(span.content) if is_formula else None
        return f"${safe}$" if safe else tex.words(title[span.start : span.end])

    return "".join(map(written, markup.segments(title)))


def _author(name: str) -> str:
    if suffix := SUFFIX.search(name):
        *given, family = name[: suffix.start()].split() or [""]
        return tex.words(f"{family}, {suffix[0].strip(', ')}, {' '.join(given)}")
    # BibTeX would take these for several people, or for a name that is turned round.
    return f"{{{tex.words(name)}}}" if re.search(r"(?i),|\band\b", name) else tex.words(name)


def _verbatim(address: str, also_safe: str = "") -> str:
    """Styles print these fields as they are, so what could be a command is percent-encoded."""
    return quote(address, safe=f"/:;,()+@!*'{also_safe}")
