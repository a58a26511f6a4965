"""What a row's name says: which method it is, and whom it cites."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from notes.evidence.tables.numbers import with_carets
from notes.library.scores.keys import LONGEST_KEY, compact
from readings.sources.folding import fold

YEAR = r"(?:19[5-9]|20[0-3])\d"
CITED_BY_KEY = re.compile(r"\[(\d[\d,;–\- ]*|[A-Z][A-Za-z+]{1,5} ?\d\d[a-z]?)\]")
CITED_BY_AUTHOR = re.compile(
    rf"(?P<author>[^\W\d_][\w’'-]+)(?: e[tl] al\.?| (?:and|&) [\w’' -]+?)?(?:,? |,? ?[(\[])(?P<year>{YEAR}[a-z]?)[)\];]"
)
OURS = re.compile(r"\b(?:ours|proposed|this (?:work|paper))\b", re.IGNORECASE)
ASIDES = re.compile(
    rf"{CITED_BY_KEY.pattern}|[(\[](?:[^()\[\]=]*[ ,])?{YEAR}[a-z]?[)\]]|\([^()]*et al[^()]*\)|"
    r"\((?i:ours|proposed|this work|this paper)\)|(?<=\()(?i:ours), ?|, (?i:ours)(?=\))|^[•·▪] ?"
)
# These mean something else in each paper.
LOCAL = re.compile(
    r"[-−–+#(\d.\s]*$|[-−–+#]|\w{1,2} ?=|.*\b(?:ours?|proposed|baselines?|sota|state.of.the.art|e[tl] al)\b|"
    r"(?:w/o?|with|without|no|only|random|previous|prior|best|second)\b|row \d+$|"
    r"(?:(?:the|this|full|single|ensemble|base|big|small|large|original|default|vanilla|plain|standard|final|teacher|"
    r"student|fine.?tun\w+|ft|scratch|from|supervised|method|model|system|work|paper|[a-z]|\d+[kmb]?|layers?)\b\W*)+$",
    re.IGNORECASE,
)
# With or without these, a name often means the same.
OPTIONAL = frozenset({"v1", "model", "vanilla", "original", "standard", "single", "base", "the", "net"})


class Listed(Protocol):
    """An entry of a reference list."""

    @property
    def key(self) -> str: ...
    @property
    def authors(self) -> Sequence[str]: ...
    @property
    def year(self) -> int | None: ...


Reference = TypeVar("Reference", bound=Listed)


def bare_name(method: str) -> str:
    """Without "[18]", "(Wu et al., 2016)" and "(ours)", but with "(d=1024)"."""
    return " ".join(ASIDES.sub("", method).split()) or method


def key_of(name: str, conditions: Iterable[str]) -> str:
    """Empty for a name that is never joined, such as "Ours", "Baseline" or "+ dropout"."""
    key = "/".join(map(compact, [name, *conditions]))
    return "" if LOCAL.match(name) or not compact(name) or len(key) > LONGEST_KEY else key


def name_in_title(title: str) -> str:
    """As in "GateNet: Gates for Small Networks"."""
    match = re.match(r"(\S+(?: \S+)?):", title)
    return match[1] if match else ""


def family(name: str) -> str:
    """ResNet-50, ResNet101 and ResNet (wide) are of one."""
    first = re.search(r"[^\W\d_]{2,}?(?=BASE|LARGE|[\W\d_]|$)|\w+", name)
    return fold(first[0]) if first else ""


def telling_words(name: str) -> tuple[str, ...]:
    """The same for names that differ only in the order of their words, or by a word such as "v1"."""
    return tuple(sorted(word for word in re.findall(r"v1\b|[^\W\d_]+|[\d.]+|\+", fold(name)) if word not in OPTIONAL))


def citation_in(printed: str, method: str) -> str:
    """As "18", "18, 19" or "Wu 2016". Of several citations none is the row's, so they are given as a list."""
    raised = re.findall(r"\^(\d[\d,]*)", with_carets(printed)) if "^" not in with_carets(method) else []
    by_author = [f"{match['author']} {match['year']}" for match in CITED_BY_AUTHOR.finditer(printed)]
    return ", ".join([*CITED_BY_KEY.findall(printed), *raised] or by_author)


def cited_year(citation: str) -> int | None:
    match = re.fullmatch(rf"[^,]+ ({YEAR})[a-z]?", citation)
    return int(match[1]) if match else None


def reference_for(citation: str, references: Iterable[Reference]) -> Reference | None:
    """None unless exactly one fits."""
    if not citation or "," in citation:
        return None
    if year := cited_year(citation):
        author = fold(citation.rpartition(" ")[0])
        of_that_year = (each for each in references if each.year == year and each.authors)
        fitting = [each for each in of_that_year if author in re.split(r"[\s,]+", fold(each.authors[0]))]
    else:
        fitting = [each for each in references if each.key.replace(" ", "") == citation.replace(" ", "")]
    return fitting[0] if len(fitting) == 1 else None
