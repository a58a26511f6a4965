"""Finds where the names that open an entry end.

A list is set in one style. So the entries whose names are regular show how it closes them, and that settles the others.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from readings.pdf.names import PARTICLES
from readings.pdf.printed import LINK_START, MONTH, YEAR, Printed

CAPITAL = r"[^\W\d_a-zß-ÿ]"
PARTICLE = rf"(?:(?i:{'|'.join(sorted(PARTICLES))}) )"
WORD = rf"(?:d[’']|al-)?{CAPITAL}[\w’'´¨-]+"
FAMILY = rf"{PARTICLE}{{0,3}}{WORD}(?: {PARTICLE}{{0,2}}{WORD}){{0,2}}"
DOTTED = rf"(?:{CAPITAL}(?:-\w)?|Yu|Th|Ch)\.(?: ?-? ?{CAPITAL}\.|-[a-z]\.| [a-z]\.){{0,4}}"
BARE = rf"{CAPITAL}(?:[ -]?{CAPITAL}|-[a-z]){{0,3}}(?![\w’'-])"
SUFFIX = r"(?:,? (?:Jr\b\.?|Sr\b\.?|II+\b|[23][nr]d\b))?"
LATE_PARTICLES = r"(?: (?:van|von|der?|den)\b){0,2}"
# Between two commas of an inverted list, whatever precedes initials is a family name.
ANY_FAMILY = r"[^\W\d][^,.;:()“\"]{0,40}"
ELLIPSIS = r"(?:\. ?\. ?\. ?|… ?)"
AND = rf"(?:[,;]? (?:and|AND|&) |[,;] {ELLIPSIS}?(?:& )?| {ELLIPSIS}(?:& )?)"
OTHERS = r"(?:[,;]? (?i:et\.? ?al)\b\.?|[,;]? (?:and |& )?(?:\d+ )?others?\b)?"
ROLE = r"(?:,? \((?:[Ee]ds?\.?|[Ee]ditors?|[^()]*Collaborations?)\)|, (?:editors?\b|[Ee]ds?\.))?"


def name_list(first: str, later: str = "") -> re.Pattern[str]:
    return re.compile(rf"(?>{first}{SUFFIX})(?:{AND}(?>{later or first}{SUFFIX}))*{OTHERS}{ROLE}")


INITIALS = rf"(?:{DOTTED}(?:[ -]{CAPITAL}(?=,| &))?|{BARE}(?=[,.;:]| [(&]| and | et al))"
# In "T. Owner, J. Chem. Phys. 9, 1 (1993)" the journal opens like one more name.
NO_JOURNAL = r"(?![\w-]*\.(?:,|:? (?:[A-Z]\w*\.|[A-Z] |of |\d+,))| \d+,)"
FORWARD = rf"{DOTTED} ?(?>{FAMILY}(?: {DOTTED} {FAMILY})?|{CAPITAL}(?=, | and ))"
FULL = rf"(?:{WORD} |(?>{DOTTED}) ?|{BARE} |{PARTICLE}){{1,5}}{WORD}"
INVERTED_NAMES = name_list(
    rf"{FAMILY}, ?{INITIALS}{LATE_PARTICLES}",
    rf"(?:{ANY_FAMILY}, ?{INITIALS}(?! ?{WORD}(?:, {DOTTED}|,? and {DOTTED}| \({YEAR})){LATE_PARTICLES}|{FORWARD})",
)
VANCOUVER_NAMES = name_list(rf"(?:{FAMILY}|{CAPITAL}) (?:{DOTTED}(?=,| [(\d]| and | & )|{BARE}{LATE_PARTICLES})")
FORWARD_NAMES = name_list(
    rf"(?:{FORWARD}|{BARE} {FAMILY})", rf"(?:{FORWARD}{NO_JOURNAL}|{FULL}(?=,? and {DOTTED}|, {DOTTED} ?{WORD},))"
)
FULL_NAMES = re.compile(
    rf"(?P<inverted>{FAMILY}, (?={WORD}(?: {DOTTED})?(?:[,.]| and| et| \()))?(?>{FULL}|{WORD})"
    rf"(?:[,;] (?>{FULL}))*(?:[,;]? (?:and|&) (?>{FULL}))*{OTHERS}{ROLE}"
)
SAME_AUTHORS = re.compile(rf"(?:[—–_-] ?)+(?=[ .,:(“]|\b|$)|(?=, |and |\({YEAR})")

JOINING_NAMES = re.compile(rf"(?:(?:{AND}|^and )(?>{FULL}))+{OTHERS}(?=[.,]? (?:“|\(?{YEAR}))")

DATE_IN_BRACKETS = rf"[(\[](?:{MONTH} (?:\d\d?, )?)?(?P<bracketed>{YEAR})[a-z]?(?:[,/][\w .–-]*)?[)\]]"
UNDATED = r"[(\[]{0,2}(?:n\. ?d\.|no date)(?:-?[a-z])?[)\]]{0,2}|\((?i:in press|forthcoming)\)"
DATE = re.compile(
    rf"[.,:]? ?(?:{DATE_IN_BRACKETS}|(?<= )(?:(?P<bare>{YEAR})[a-z]?|{UNDATED}))(?P<mark>[.,:]?) "
    rf"(?!\(?{LINK_START})(?=\S)"
)
MARK = re.compile(r"(?P<mark>[.,:;]?) (?!and |& |et al)")
NO_WORDS = re.compile(rf"\[Online|Available(?::| at| from| online)|Accessed|(?:{MONTH} )?[\W\d]*(?:$|{LINK_START})")
Closer = Literal["date", ":", ",", "."]


class Opening(NamedTuple):
    """An entry's names end at `end`, and its title starts at `rest`. `mark` is the last mark between the two."""

    end: int
    rest: int
    closer: Closer
    mark: str = ""
    year: int | None = None
    repeats_authors: bool = False


NO_NAMES = Opening(0, 0, ".")
MIN_FORM_SHARE = 0.3
MIN_ITALIC_SHARE = 0.6  # of entries whose italics start right after the names


def find_openings(entries: Sequence[Printed]) -> list[Opening]:
    # Names in other forms can look like these two by chance, so they count only in a list that is full of them.
    tests: dict[re.Pattern[str], Callable[[str], object]] = {
        INVERTED_NAMES: INVERTED_NAMES.match,
        VANCOUVER_NAMES: is_surely_vancouver,
    }
    forms = [
        form
        for form, test in tests.items()
        if sum(bool(test(entry.text)) for entry in entries) >= MIN_FORM_SHARE * len(entries)
    ]
    regular = [regular_opening(entry, [*forms, FORWARD_NAMES]) or full_opening(entry) for entry in entries]
    pairs = list(zip(entries, regular, strict=True))
    if sum(bool(found and found.rest == first_italics(entry)) for entry, found in pairs) > MIN_ITALIC_SHARE * len(
        pairs
    ):
        regular = [up_to_italics(entry, found) for entry, found in pairs]
    closers = Counter(opening.closer for opening in regular if opening)
    usual: Closer = max(closers, key=closers.__getitem__, default=".")
    return [
        dashed_opening(entry.text) or settled(entry, found, usual)
        for entry, found in zip(entries, regular, strict=True)
    ]


def is_surely_vancouver(text: str) -> bool:
    """Names such as "Smith J, Doe AB." By itself, "Michael O." is rather the start of "Michael O. Rabin"."""
    listed = VANCOUVER_NAMES.match(text)
    if not listed or not re.match(r"[.,:]? ", text[listed.end() :]):
        return False
    return bool(re.search(r", | and ", listed[0]) or DATE.match(text, listed.end())) or (
        text.startswith(". ", listed.end())
        and not re.match(rf"\. (?:{DOTTED} )?{PARTICLE}*[\w’'-]+(?:[,.]| and) ", text[listed.end() :])
    )


def regular_opening(entry: Printed, forms: list[re.Pattern[str]]) -> Opening | None:
    """The end of names that all have initials, in one form."""
    until = first_italics(entry)
    for form in forms:
        if not (listed := form.match(entry.text, 0, until)) or not (opening := closed_at(entry.text, listed.end())):
            continue
        if opening.mark or opening.closer == "date" or listed[0].endswith((".", "others")) or opening.rest == until:
            return opening
    return None


def full_opening(entry: Printed) -> Opening | None:
    """Whole names look like a title's first words, so only a mark shows their end."""
    text = entry.text
    listed = FULL_NAMES.match(text, 0, first_italics(entry))
    opening = listed and closed_at(text, listed.end())
    if not listed or not opening or NO_WORDS.match(text, opening.rest):
        return None
    if opening.closer == "." or (opening.closer == "," and listed["inverted"] and not entry.italic_from(opening.rest)):
        return stopped_opening(text) if opening.mark else None
    return opening


def first_italics(entry: Printed) -> int:
    return next((start for start, _ in entry.italics if start), len(entry.text))


def up_to_italics(entry: Printed, found: Opening | None) -> Opening | None:
    """Names in mixed forms, as in "T. Owner, Test Teammate, and Test E", reach as far as the italics."""
    before = entry.text[: first_italics(entry)]
    names = before.removesuffix(", ")
    is_listed = all(
        re.fullmatch(rf"(?:and )?(?:{FULL}|{WORD} {CAPITAL})|et al\.", name) for name in re.split(", | and ", names)
    )
    return closed_at(entry.text, len(names)) if names != before and is_listed else found


def closed_at(text: str, end: int) -> Opening | None:
    if date := DATE.match(text, end):
        year = date["bracketed"] or date["bare"]
        return Opening(end, date.end(), "date", date["mark"], int(year) if year else None)
    if mark := MARK.match(text, end):
        return Opening(
            end, mark.end(), "," if mark["mark"] == "," else ":" if mark["mark"] == ":" else ".", mark["mark"]
        )
    return None


def dashed_opening(text: str) -> Opening | None:
    """A dash, or a rule that is no text, stands for the authors of the entry before. Others may join them."""
    if not (dash := SAME_AUTHORS.match(text)):
        return None
    end = len(dash[0].rstrip())
    if others := JOINING_NAMES.match(text, end):
        end = others.end()
    return (closed_at(text, end) or Opening(end, dash.end(), "."))._replace(repeats_authors=True)


CLOSERS = {"date": DATE, ":": re.compile(": ")}
QUOTE = re.compile(r"[.,:] (?=[“\"‘«„])")


def settled(entry: Printed, regular: Opening | None, usual: Closer) -> Opening:
    text = entry.text
    if regular and regular.closer == usual != ",":
        return regular
    stop = end_of_sentence(text)
    is_dated = regular and regular.closer == "date"
    for pattern in CLOSERS.get(usual), None if is_dated else QUOTE:
        end = pattern and pattern.search(text)
        if end and end.start() <= stop and (opening := opening_at(text, end.start())):
            return opening
    if regular and (regular.closer in ("date", ".") or usual == "," or entry.italic_from(regular.rest)):
        return regular
    comma = text.find(", ", 0, stop)
    return (opening_at(text, comma) if usual == "," and comma > 0 else None) or stopped_opening(text)


def stopped_opening(text: str) -> Opening:
    end = end_of_sentence(text)
    quote = QUOTE.search(text, 0, end)
    return (quote and opening_at(text, quote.start())) or opening_at(text, end) or NO_NAMES


def opening_at(text: str, end: int) -> Opening | None:
    """None if no title could follow: a web page or a program may be named without authors."""
    opening = closed_at(text, end)
    return opening if opening and is_names(text[:end]) and not NO_WORDS.match(text, opening.rest) else None


# How far back from a full stop to look for each.
INITIAL_REACH_CHARACTERS = 7
INVERTED_NAME_REACH_CHARACTERS = 60
INITIAL_AT_END = re.compile(rf"(?:^|[ .,-]){CAPITAL}$|-[a-z]$|\. [a-z]$|\b(?:St|et)$|(?:^|, |and )(?:Th|Ch|Yu)$|[ .]$")
MORE_NAMES = re.compile(rf"and |& |et al|{CAPITAL}\.|{FAMILY}(?:[,.]| and| et al\.| \(\w+\)[.,:]?| \({MONTH}) ")


def end_of_sentence(text: str) -> int:
    """The first full stop that does not belong to an initial."""
    for stop in re.finditer(r"\.(?: |$)", text):
        before, after = text[: stop.start()], text[stop.end() :]
        if INITIAL_AT_END.search(before[-INITIAL_REACH_CHARACTERS:]):
            # "Kingma, Diederik P. Auto-encoding…" ends on an initial: what follows is no name.
            last_name = before[-INVERTED_NAME_REACH_CHARACTERS:]
            inverted = re.search(rf"(?:^|, |and ){FAMILY}, [^,]+$", last_name) and re.match(rf"{PARTICLE}*\S+, ", text)
            # So does a family name of one letter, and what follows it reads as a sentence.
            if re.match(rf"{CAPITAL}[\w-]+ (?!and |et al|on behalf|for the|{PARTICLE})[a-z]{{2,}} ", after):
                return stop.start()
            if not inverted or MORE_NAMES.match(after):
                continue
        elif before.endswith(("Jr", "Sr")) and after.startswith(("and ", "& ", "et al")):
            continue
        return stop.start()
    return len(text)


WORDS_PER_STRAY = 3  # names may hold one word in lower case for so many words
AMONG_NAMES = PARTICLES | {"and", "et", "others", "editors", "eds", "on", "behalf", "of", "for", "the"}


def is_names(text: str) -> bool:
    words = re.findall(r"[^\W\d_][\w’'´¨-]*", text)
    strays = [word for word in words if word.islower() and len(word) > 1 and word not in AMONG_NAMES]
    return bool(words) and len(strays) <= max(1, len(words) / WORDS_PER_STRAY) and not re.search(LINK_START, text)
