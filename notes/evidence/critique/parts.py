"""The parts of a summary, and the headings by which writers name them."""

import re
from enum import Enum


class Part(Enum):
    ABSTRACT = "Abstract"
    PROBLEM = "1 The problem"
    NOTATION = "2 Notation"
    IDEA = "3 The core idea"
    RESULTS = "4 Results"
    LIMITATIONS = "5 Limitations"
    USE = "6 What you can use today"
    VERDICT = "Verdict"

    @property
    def heading(self) -> str:
        return self.value

    @property
    def title(self) -> str:
        """The heading without its number."""
        return self.value.lstrip("123456 ")


BY_NUMBER = dict(zip("123456", list(Part)[1:7], strict=True))
ROMAN = dict(zip(("i", "ii", "iii", "iv", "v", "vi", "vii"), "1234567", strict=True))

_NAMES = {
    Part.ABSTRACT: r"abstract|tl;? ?dr|overview|in (?:brief|short|a nutshell)|summary$",
    Part.PROBLEM: r"(?:research )?problems?(?: statement| setting| formulation| definition)?|motivation|introduction",
    Part.NOTATION: r"(?:mathematical )?notations?(?: table)?|symbols?(?: table)?|glossary",
    Part.IDEA: r"(?:(?:core|main|key|central|big) )?(?:ideas?|insights?)|(?:proposed )?(?:methods?|approach)"
    r"|how it works",
    Part.RESULTS: r"(?:(?:main|key|experimental|empirical) )?(?:results?|findings)|experiments?|evaluation|evidence",
    Part.LIMITATIONS: r"limitations?|limits|caveats|weaknesses|shortcomings",
    Part.USE: r"what (?:(?:you|i|we|one) (?:can|could)|can (?:you|i|we)|to) use(?: today| now)?|using it"
    r"|practical (?:takeaways?|use|notes)|in practice",
    Part.VERDICT: r"(?:(?:final|overall) )?verdict|bottom line",
}
_TITLES = {part: re.compile(rf"(?:the |my |our )?(?:{names})(?!\w)") for part, names in _NAMES.items()}
_NUMBER = re.compile(
    r"(?:(?:part|section|§) ?)?\(?(?:(\d{1,2}(?:\.\d{1,2})*)(?:[.):]\s*|\s+)|([ivx]{1,3})[.):]\s+)(?:[-–—:·|]\s*)?"
)
_SUBTITLE = re.compile(r"\s*(?:$|[:(–—/]|- |(?:and|&) )")
# Sections that hold other people's words, which are not the writer's to mend.
BORROWED = re.compile(r"references|bibliography|sources|works cited|(?:paper['’]s|original|authors['’]) abstract")


def split_number(heading: str) -> tuple[str, str]:
    """A heading's number (`4`, `4.1`, or nothing) and its title, in lower case and without emphasis."""
    text = " ".join(re.sub(r"[*_`]", "", heading).casefold().split())
    text = re.sub(r"^[^\w§(]+", "", text)
    if found := _NUMBER.match(text):
        return found[1] or ROMAN.get(found[2], found[2]), text[found.end() :].rstrip(" :.?")
    return "", text.rstrip(" :.?")


def part_titled(title: str, *, loosely: bool = False) -> Part | None:
    """The part that a title names. A subtitle may follow the name; `loosely`, anything may."""
    for part, pattern in _TITLES.items():
        if (found := pattern.match(title)) and (loosely or _SUBTITLE.match(title, found.end())):
            return part
    return None
