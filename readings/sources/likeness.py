"""Whether what a PDF or a service says of a work fits a paper. Shared authors or a similar title prove nothing."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from readings.sources.folding import fold
from readings.sources.identifiers import PREPRINT_DOI
from readings.sources.latex import to_text
from readings.sources.names import family_key, title_key
from readings.sources.record import Record, telling_marks

# Kinds of work whose DOI their parts carry.
VOLUMES = ("book", "collection", "proceedings")
# A paper that is known only from its PDF has no kind yet.
MAY_SHARE_A_DOI = (*VOLUMES, "incollection", "inbook", "misc")
SUBTITLE = re.compile(r"[:?.]\s|\s[-–—]\s|—")
HEAD_OF_PAGE = 400  # characters, within which a title stands below a journal's masthead
LEAST_TEXT = 200  # characters. A scan has fewer: a library's stamp at most.


def same_title(one: str, other: str) -> bool:
    """Case and punctuation aside. One of them may leave the subtitle out."""
    one, other = _plain(one), _plain(other)
    pairs = ((one, other), (SUBTITLE.split(one)[0], other), (one, SUBTITLE.split(other)[0]))
    return telling_marks(one) == telling_marks(other) and any(
        title_key(ours) == title_key(theirs) != "" for ours, theirs in pairs
    )


def authors_differ(known: Record, found: Record, text: str = "") -> bool:
    """Both name authors, and none of the known ones is among the others, nor anywhere in the text."""
    return bool(known.authors and found.authors) and not any(_named(known.authors, " ".join([*found.authors, text])))


def is_same_work(known: Record, found: Record, pages: Sequence[str] = ()) -> bool:
    """Sure enough to make two papers one, where they share a DOI or a title. `pages` are those of `found`."""
    if known.arxiv_id and found.arxiv_id:
        return known.arxiv_id == found.arxiv_id
    if known.doi and found.doi and known.doi != found.doi:
        return False
    titles_agree = not (known.title and found.title) or same_title(known.title, found.title)
    if known.doi and known.doi == found.doi and known.kind not in MAY_SHARE_A_DOI:
        titles_agree = titles_agree or bears_title(known, found, pages)
    return titles_agree and not authors_differ(known, found, "".join(pages[:1])[:HEAD_OF_PAGE])


def bears_title(known: Record, printed: Record, pages: Sequence[str]) -> bool:
    """Whether a PDF has this title. What was taken for its title may be a masthead, or a cover sheet's."""
    if same_title(known.title, printed.title) or is_respelt(known.title, printed.title):
        return True
    if _contains(printed.title, known.title):
        return False
    # An abstract, or a reply's first lines, may mention another paper by its title.
    if not known.authors or (printed.authors and _contains(printed.abstract, known.title)):
        return False
    heads = (page[: HEAD_OF_PAGE + len(known.title)] for page in pages[:2])
    return any(_contains(head, known.title) and all(_named(known.authors[:2], head)) for head in heads)


def looks_like_another(known: Sequence[Record], printed: Record, pages: Sequence[str]) -> bool:
    """Whether a PDF that was uploaded for a paper speaks against being it. `known` is all that the paper goes by."""
    if printed.arxiv_id and (arxiv_ids := {one.arxiv_id for one in known} - {""}):
        return printed.arxiv_id not in arxiv_ids
    dois = {one.doi for one in known} - {""}
    if printed.doi and dois and not any(_may_be_one_work(printed.doi, doi) for doi in dois):
        return True
    titled = [one for one in known if one.title]
    if not (titled and printed.title) or (not printed.authors and sum(map(len, pages[:3])) < LEAST_TEXT):
        return False
    text = " ".join(pages[:2])
    return not any(
        (bears_title(one, printed, pages) and not authors_differ(one, printed, text)) or _is_retitled(one, printed)
        for one in titled
    )


def _is_retitled(known: Record, printed: Record) -> bool:
    """A new version may have another title, but it keeps most of its authors and of its abstract."""
    title_words = [{word for word in _words(one.title) if len(word) > 4} for one in (known, printed)]
    return (
        telling_marks(known.title) == telling_marks(printed.title)
        and bool(title_words[0] & title_words[1])
        and _mostly_shared(_families(known), _families(printed))
        and _mostly_shared(set(_words(known.abstract)), set(_words(printed.abstract)))
    )


def _may_be_one_work(one: str, other: str) -> bool:
    """A chapter's DOI begins with its book's, and a preprint's gives way to the journal's."""
    shorter, longer = sorted((one, other), key=len)
    extends = re.fullmatch(rf"{re.escape(shorter)}(?:\W.*|_.*)?", longer)
    return bool(extends) or bool(PREPRINT_DOI.fullmatch(one)) != bool(PREPRINT_DOI.fullmatch(other))


def is_respelt(one: str, other: str) -> bool:
    """As "normalise" and "normalize" are, and "micro…" and "macro…" are not."""
    ours, theirs = _words(one), _words(other)
    return len(ours) == len(theirs) and all(
        a == b or ((a + b).isalpha() and len(a) > 5 and a[:3] == b[:3] and Levenshtein.distance(a, b) == 1)
        for a, b in zip(ours, theirs, strict=True)
    )


def _named(names: Sequence[str], text: str) -> list[bool]:
    """Which of them the text names. A PDF may run a name's words together."""
    words = set(_words(re.sub("['’]", "", text)))
    return [family_key(name) in words or title_key(name) in words for name in names]


def _contains(text: str, title: str) -> bool:
    return f" {' '.join(_words(title))} " in f" {' '.join(_words(text))} "


def _mostly_shared(ours: set[str], theirs: set[str]) -> bool:
    return len(ours & theirs) > max(len(ours), len(theirs)) / 2


def _families(record: Record) -> set[str]:
    return set(map(family_key, record.authors))


def _words(text: str) -> list[str]:
    """A footnote's number, which may cling to a name, is a word of its own."""
    return re.findall(r"[^\W\d_]+|\d+|[+#]", fold(_plain(text)))


def _plain(text: str) -> str:
    return to_text(text) if "\\" in text else text
