"""Which arXiv IDs and DOIs a paper's text gives. `sources.identifiers` knows how they read."""

import re

from readings.sources.identifiers import ARXIV_SPELLING, DOI_PREFIX, ArxivId, find_arxiv_id, find_doi

# Papers are full of numbers, so an ID counts only soon after a cue, or as a word of its own.
CITED_ARXIV_ID = re.compile(
    rf"(?:(?P<cue>(?i:arxiv|abs/|corr\b))\D{{0,24}}?|(?<![\w./]))(?P<id>{ARXIV_SPELLING})(?!\d)"
    r"(?(cue)|(?(month)(?![\w/])))"
)
STAMP = re.compile(rf"arXiv: ?(?P<id>{ARXIV_SPELLING}) *(?:\[[\w.-]+\] *)?\d\d? [A-Z][a-z]{{2}} \d{{4}}")
# In a PDF's text, a DOI may gain a space after its slash, or lose the one after the sentence before it.
BROKEN_AFTER_PREFIX = re.compile(rf"({DOI_PREFIX}) ")
GLUED_TO_SENTENCE = re.compile(rf"\.(?={DOI_PREFIX})")
# TeX draws an underscore as a rule, which reads as a space. Without its chapter, the DOI would name the whole book.
CHAPTER_OF_BOOK = re.compile(r"(\b10\.1007/(?:97[89]-)?\d-\d+-\d+-[\dX]) (?=\d{1,3}(?!\w|[-–]\d))")
# Some styles print a bibliography's escape as it is written.
ESCAPED_UNDERSCORE = re.compile(r"\{\\?_\}|\\_")


def cited_arxiv_id(text: str) -> ArxivId | None:
    return next(filter(None, (find_arxiv_id(cited["id"]) for cited in CITED_ARXIV_ID.finditer(text))), None)


def stamped_arxiv_id(text: str) -> ArxivId | None:
    """The ID in the stamp that arXiv puts on a paper's first page, which always names a version."""
    stamp = STAMP.search(text)
    found = find_arxiv_id(stamp["id"]) if stamp else None
    return found if found and found.version else None


def printed_doi(text: str) -> str | None:
    if "10." not in text:
        return None
    text = CHAPTER_OF_BOOK.sub(r"\1_", BROKEN_AFTER_PREFIX.sub(r"\1", ESCAPED_UNDERSCORE.sub("_", text)))
    # Word by word, so that a link elsewhere in the text does not make the DOI be read as part of one.
    for word in text.split():
        if "10." in word and (doi := find_doi(word) or find_doi(GLUED_TO_SENTENCE.sub(" ", word))):
            return doi
    return None
