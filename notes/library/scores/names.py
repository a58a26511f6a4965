"""What a row's name says: which method it is, whom it cites, and whether it is the paper's own."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from notes.evidence.tables.measure_words import is_name
from notes.evidence.tables.numbers import with_carets
from notes.library.scores.keys import compact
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
NAME = r"([A-Za-z][\w+]*(?:-[\w+]+)*)"
INTRODUCING = re.compile(r"\b[Ww]e (?:\w+ )?(?:propose|present|introduce|develop)\b[^.]*")
NAMINGS = (
    re.compile(
        rf"^[Ww]e (?:\w+ )?(?:propose|present|introduce|develop) (?:the )?{NAME}(?=[,:]| \(|$| (?:for|to|which))"
    ),
    re.compile(rf"(?:called|named|dubbed|termed|coined|namely) {NAME}"),
    re.compile(rf"^[^,()]*(?:, (?:the |or )?| \(){NAME}[,)]"),
)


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


def method_key(name: str) -> str:
    """Empty for a name that is never joined, such as "Ours", "Baseline" or "+ dropout"."""
    return "" if LOCAL.match(name) else compact(name)


def family(name: str) -> str:
    """ResNet-50, ResNet101 and ResNet (wide) are of one."""
    first = re.search(r"[^\W\d_]{2,}?(?=BASE|LARGE|[\W\d_]|$)|\w+", name)
    return fold(first[0]) if first else ""


def may_be_one(name: str, other: str) -> bool:
    """Spelt alike but for the order of their words, or for a word such as "v1"."""
    words = (sorted(re.findall(r"v1\b|[^\W\d_]+|[\d.]+|\+", fold(each))) for each in (name, other))
    telling, others = ([word for word in each if word not in OPTIONAL] for each in words)
    return telling == others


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


def introduced_by(title: str, abstract: str) -> set[str]:
    """The names that a paper gives to its own work in so many words."""
    names = re.findall(rf"^{NAME}:", title)
    for sentence in INTRODUCING.findall(abstract):
        found = (match[1] for naming in NAMINGS if (match := naming.search(sentence)))
        names += [name for name in found if name[0].isupper() or is_name(name)]
    return {fold(name) for name in names}


def is_called(name: str, introduced: Iterable[str]) -> bool:
    """As "GateNet-L" and "GPT-2 (GateNet)" are by the paper that introduces GateNet, and "w/o GateNet" is not."""
    spaced = fold(re.sub("(?=BASE|LARGE)", " ", name))
    return any(re.search(rf"(?:^|[(+] ?){re.escape(each)}(?![a-z])", spaced) for each in introduced)
