"""Takes one entry of a reference list apart."""

import re
from typing import NamedTuple

from readings.pdf.identifiers import cited_arxiv_id, printed_doi
from readings.pdf.names import PARTICLES, UPPER, split_names

YEAR = r"(?:1[6-9]|20)\d\d"
PARTICLE = rf"(?:(?i:{'|'.join(sorted(PARTICLES))}) )"
FAMILY = rf"{PARTICLE}{{0,2}}(?:d[’'])?[{UPPER}][\w’'´¨-]+(?: {PARTICLE}?[{UPPER}][\w’'-]+){{0,2}}"
DOTTED = rf"(?:[{UPPER}]|Yu|Th|Ch)\.(?:[ -]?[{UPPER}]\.|-[a-z]\.){{0,3}}"
AND = r"(?:,? (?:and|&) |[,;] (?:\.\.\. |… )?)"
ET_AL = r"(?:,? et\.? al\.?|,? (?:and|&) others\.?)?"


def name_list(name: str) -> str:
    return rf"(?>{name})(?:{AND}(?>{name}))*{ET_AL}"


# Lists whose end shows in the form of the names, where a full stop would mislead.
INVERTED_LIST = re.compile(
    name_list(rf"{FAMILY}, {DOTTED}(?: (?:van|von|der?|den)\b){{0,2}}(?:,? Jr\.)?") + r"[:,.]? (?!and |& )"
)
VANCOUVER_LIST = re.compile(
    name_list(rf"{FAMILY} [{UPPER}](?:-?[{UPPER}]){{0,3}}\b(?: Jr)?") + r"[.:] (?![A-Z]\.|and )"
)
FULL_NAME = rf"[{UPPER}][\w’'-]+(?: {DOTTED})? {FAMILY}"
FULL_NAME_LIST = re.compile(name_list(FULL_NAME) + rf", (?=[{UPPER}])")
INITIALS_FIRST = rf"{DOTTED} ?{FAMILY}(?:,? Jr\.)?"
COMMA_LIST = re.compile(name_list(INITIALS_FIRST) + r"[,:] (?!and |et al|[Ee]ditors|[A-Z]\.)")
YEAR_AFTER_AUTHORS = re.compile(
    rf"[ .,]\(({YEAR})[a-z]?(?:, [\w ]+)?\)[.:,]? |[.,] ({YEAR})[a-z]?(?:[.:] |, (?=[“\"A-Z]))"
    r"|\. \[?\(?n\. ?d\.\)?\]?\. "
)
QUOTED = re.compile(r"(?:^|[,.:)] )(?:“|\"|‘‘|``|‘)(.{3,}?)(?:[,.]?(?:”|\"|’’|'')|[,.]’|’[,.])")
LINK = re.compile(
    r"(?:URL:? |Available(?: \w+)?: )?(?:https?: ?//|www\.)\S*|\b(?:doi|DOI):? ?10\.\S+|\b(?:PMID|ISBN|ISSN):? ?[\d-]+"
)
TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\b[A-Z]\.[A-Z])(?<!\be\.g)(?<!\bi\.e)(?<!\bSt)\.(?: (?!\d{1,2}: )|$|(?=In |arXiv))"
    r"|(?<=[?!]) (?=In\b|arXiv|CoRR|[A-Z][^:.?]*\d|(?:[A-Z]\w*\.? ){1,4}\d)"
    r"| [(\[](?i:tech(?:nical|\.) rep|doctoral|ph\.?d|master)"
    rf"| (?=\([A-Z][^()]{{0,80}}, {YEAR}\))|,? \({YEAR}\)|, {YEAR}[a-z]?(?:\.|$)|,? (?=arXiv(?::| preprint))"
    rf"|, (?=[Ii]n:? [A-Z]|(?:vol(?:ume|\.)|pages|pp\.) ?\d|[A-Z][a-z]+\.? {YEAR})"
)
VENUE_END = re.compile(
    rf"[,.;]? ?(?:\(?\b{YEAR}\b|\b(?:pages?|pp\.|vol\.|volume)|\babs/|arXiv:)|[,.]? \d+ ?[(:,–]|, \d|\.$"
)
# Physics and astronomy journals print no titles: "Phys. Rev. D 12, 345 (1975)", "ApJ, 123, L45".
JOURNAL_ONLY = re.compile(
    rf"(?:[A-Z][\w&]*\.?(?:, Ser\.|:)? ){{1,7}}(?:\([\w. ]+\) )?\d+, ?\w?\d+(?:\(R\)|[–-]\d+)? \({YEAR}\)"
    r"|[A-Z][\w&]*(?:\.? [A-Z][\w&]*){0,4}\.?, \d+, \w?\d+"
)
# In "T. Owner, J. Chem. Phys. 9, 1 (1993)" the journal opens like one more name.
BEFORE_JOURNAL = re.compile(rf"({name_list(INITIALS_FIRST)})(?: \([^()]+\))?, (?={JOURNAL_ONLY.pattern})")


MAX_ENTRY_CHARACTERS = 6000


class Entry(NamedTuple):
    title: str | None
    authors: tuple[str, ...]
    year: int | None
    venue: str | None
    arxiv_id: str | None
    doi: str | None


def parse_entry(raw: str) -> Entry:
    cited, doi = cited_arxiv_id(raw), printed_doi(raw)
    arxiv_id = cited.id if cited else None
    text = re.sub(r"\band \d+ others?\b", "et al", " ".join(LINK.sub("", raw[:MAX_ENTRY_CHARACTERS]).split()))
    authors, year, title, rest = split_entry(text)
    if year is None:
        dated = re.findall(rf"(?<![\w/–:-])(?<!\d\.)({YEAR})(?![\d–/]|-\d|\.\d)", rest) or re.findall(
            rf"\(({YEAR})\)", text
        )
        year = int(dated[-1]) if dated else cited.year if cited else None
    venue = VENUE_END.split(re.sub(rf"^[ .,]*(?:[Ii]n:? )?(?:{YEAR} (?=[A-Z]))?", "", rest), maxsplit=1)[0].strip(
        " .,;:("
    )
    venue = "" if re.match(r"\S*/\S*$", venue) else venue.removesuffix(")" * ("(" not in venue))
    title = title.strip(" .,;:")
    title = "" if title == arxiv_id else title
    return Entry(title or None, split_names(authors), year, venue if len(venue) > 1 else None, arxiv_id, doi)


def split_entry(text: str) -> tuple[str, int | None, str, str]:
    """The authors, the year if it follows them, the title, and the rest."""
    if listed := BEFORE_JOURNAL.match(text):
        return listed[1], None, "", text[listed.end() :]
    dated = YEAR_AFTER_AUTHORS.search(text)
    if dated and dated.end() < len(text) and is_author_list(text[: dated.start()]) and not closes_entry(text, dated):
        year, rest = dated[1] or dated[2], text[dated.end() :]
        parts = ("", rest) if JOURNAL_ONLY.match(rest) else split_title(rest)
        return text[: dated.start() + 1], int(year) if year else None, *parts
    quoted = QUOTED.search(text)
    if quoted and is_author_list(text[: quoted.start()]) and not text[quoted.end() :].startswith((":", " -")):
        return text[: quoted.start()], None, quoted[1], text[quoted.end() :]
    if listed := INVERTED_LIST.match(text) or vancouver_list(text):
        return listed[0], None, *split_title(text[listed.end() :])
    listed = COMMA_LIST.match(text) or FULL_NAME_LIST.match(text)
    if listed and JOURNAL_ONLY.match(text, listed.end()):
        return listed[0], None, "", text[listed.end() :]
    if listed and ("et al" in listed[0] or not is_author_list(text[listed.end() : end_of_authors(text)])):
        title, rest = split_title(text[listed.end() :])
        if venue := listed[0].endswith(", ") and re.search(r", (?=[A-Z(]|\d|[a-z]+(?:, |$))", title):
            return listed[0], None, title[: venue.start()], title[venue.end() :] + rest
        return listed[0], None, title, rest
    end = end_of_authors(text)
    title, rest = split_title(text[end:].lstrip(". "))
    if not re.search(r"[^\W\d_]{2}", title) or not is_author_list(text[:end], lenient=True):
        return "", None, *split_title(text)  # a web page or a program, named without authors
    return text[:end], None, title, rest


def closes_entry(text: str, year: re.Match[str]) -> bool:
    """Whether a year follows a title that is all capitalised words, and so looks like more names."""
    listed = INVERTED_LIST.match(text)
    return bool(listed and listed[0].endswith(": ") and listed.end() < year.start())


def vancouver_list(text: str) -> re.Match[str] | None:
    """Names such as "Smith J, Doe AB." By itself, "Michael O." is rather the start of "Michael O. Rabin"."""
    listed = VANCOUVER_LIST.match(text)
    if (
        listed
        and not re.search(r"\d ?; ?\d", text)
        and re.match(rf"{PARTICLE}*[\w’'-]+(?:[,.]| and) ", text[listed.end() :])
    ):
        return listed if re.match(rf"{FAMILY} [{UPPER}]+, ", text) else None
    return listed


# How far back from a full stop to look for each.
INITIAL_REACH_CHARACTERS = 7
INVERTED_NAME_REACH_CHARACTERS = 60


def end_of_authors(text: str) -> int:
    """The first full stop that does not belong to an initial."""
    for stop in re.finditer(r"\.(?: |$)", text):
        before, after = text[: stop.start()], text[stop.end() :]
        last_word, last_name = before[-INITIAL_REACH_CHARACTERS:], before[-INVERTED_NAME_REACH_CHARACTERS:]
        if re.search(rf"(?:^|[ .-])[{UPPER}]$|-[a-z]$|\b(?:St|Jr)$|(?:^|, |and )(?:Th|Ch|Yu)$", last_word):
            # "Kingma, Diederik P. Auto-encoding…" ends on an initial: what follows is no name.
            inverted = re.search(rf"(?:^|, |and ){FAMILY}, [^,]+$", last_name) and re.match(rf"{PARTICLE}*\S+, ", text)
            # So does a family name of one letter, and what follows it reads as a sentence.
            if re.match(rf"[{UPPER}][\w-]+ (?!and |et al|{PARTICLE})[a-z]{{2,}} ", after):
                return stop.start()
            if not inverted or re.match(rf"and |et al|[{UPPER}]\.|{FAMILY}[,.] ", after):
                continue
        return stop.start()
    return len(text)


# A list of names may hold one word in lower case for so many words, or for so many commas.
WORDS_PER_STRAY = 12
LENIENT_WORDS_PER_STRAY = 3
COMMAS_PER_STRAY = 3


def is_author_list(text: str, *, lenient: bool = False) -> bool:
    words = re.findall(r"[^\W\d_][\w’'´¨-]*", text)
    lower = [
        w
        for w in words
        if w.islower()
        and len(w) > 1
        and w not in PARTICLES
        and w not in ("and", "et", "al", "others", "editors", "eds")
    ]
    if lenient:
        return len(lower) <= max(1, len(words) / LENIENT_WORDS_PER_STRAY)
    allowed = max(len(words) // WORDS_PER_STRAY, text.count(",") // COMMAS_PER_STRAY)
    return len(lower) <= allowed and not re.search(r"\d|[a-z]{3}\. \w", text)


def split_title(text: str) -> tuple[str, str]:
    if (quoted := QUOTED.match(text)) and re.search(r"[,.?!]", quoted[0][-2:] + text[quoted.end() :][:1]):
        return quoted[1], text[quoted.end() :]
    end = TITLE_END.search(text)
    return (text[: end.start()], text[end.start() :]) if end else (text, "")
