"""Finds the title in what follows an entry's names. Marks that a title may hold are read as the list uses them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from readings.pdf.printed import LINK_START, MONTH, YEAR, Printed

EPRINT = (
    r"(?:(?:[Aa]r[Xx]iv|bioRxiv|medRxiv)(?::| pre| e-?print| abs|,| \d| \()|Co[Rr]{2}\b|[a-z-]+/\d{7}|\d{4}\.\d{4,5})"
)
REPORT = (
    r"(?i:tech(?:nical|\.)? rep(?:ort)?\b|ph\. ?d\b|phd (?:thesis|diss)"
    r"|(?:doctoral|master[’']?s?|m\.?sc?\.?) (?:thesis|diss)|(?:nber )?working paper|unpublished)"
)
EDITION = r"(?i:(?:\d+(?:st|nd|rd|th)?|first|second|third|fourth|fifth|revised) ed(?:ition|n)?\b)"
PUBLISHER = (
    r"(?:Press|Publish\w+|Publications|Verlag|Books|Springer|Wiley|Elsevier|Addison|Prentice|McGraw|Kaufmann"
    r"|Routledge|Chapman|Pearson|O[’']Reilly|Birkhäuser|Dover|Kluwer|Sage|SIAM)\b"
)
NAME_IN_BRACKETS = r"\([A-Z](?:[a-z]|\. )[^()]{3,60}\)"  # a publisher, if nothing else follows a title
PERIODICAL = r"(?:Journal|Transactions|Proceedings|Proc\.|Conference|Symposium|Workshop|Advances in|IEEE|ACM)(?!\w)"
VOLUME = r"(?:[,.]? \(?[A-Z]?\d+\)?(?:[,:;] ?| ?\(| )(?:no\. |pp?\. )?[A-Za-z]?\d|,? (?:vol\.|Vol\.|volume) ?\d)"
JOURNAL_WORD = r"(?>[A-Z&][\w&’'/-]*|(?:of|and|on|in|for|the|de|für)\b|\([\w. ]+\))"
JOURNAL = rf"(?=[A-Z]){JOURNAL_WORD}(?:(?:\.?:? |\.|\.?, (?=Ser)){JOURNAL_WORD}){{0,%d}}?\.?{VOLUME}"
# Physics, astronomy and chemistry print no titles: "Phys. Rev. D 12, 345 (1975)", "ApJ, 123, L45".
SHORT_JOURNAL, LONG_JOURNAL = re.compile(JOURNAL % 6), re.compile(JOURNAL % 14)
ABBREVIATED_JOURNAL = re.compile(rf"(?=\w{{1,6}}\. \w{{1,8}}[.,] |\w+,? \d){JOURNAL % 6}")
NO_TITLE = re.compile(
    rf"(?:in:?|In:) [A-Z\d‘“]|presented at |{EPRINT}|{LINK_START}"
    rf"|{REPORT}(?=[.,]| thesis| [A-Z/-]*\d)|\(?{YEAR}\)?(?:[.,]|$)|in prep|submitted|private comm"
)

UPRIGHT_VENUE = re.compile(rf"[^,]*{PERIODICAL}|[A-Z][^,]*?{VOLUME}")
MEETING = re.compile(rf"(?:\S+ ){{0,5}}{PERIODICAL}|[A-Z]\w*[A-Z](?:$|,| [(\d])")

OPENING_QUOTE = re.compile(r"“|\"|‘‘|``|‘|'|«|„|”")
DOUBLE_CLOSING_QUOTE = re.compile(r"”|\"|’’|''|»")
SINGLE_CLOSING_QUOTE = re.compile(r"(?<=[,.?!])[’'](?!\w)|[’'](?=[,.]|$| \(| in )")

NO_STOP_AFTER = (
    r"(?<!\b[Vv]s)(?<!\b[A-Za-z]\.[A-Za-z])(?<!\b(?:St|Dr|Mr|Mt|Jr))(?<!\bet al)(?<!\.\.)(?<!\. \.)"
    r"(?<![.:] [IV])(?<![.:] (?:II|IV|VI))(?<![.:] III)"
)
NO_STOP_BEFORE = r"(?!\d{1,2}: |\. |(?:Part )?(?:[IV]|II|III|IV|VI)[.:] [A-Z][a-z]+ [a-z])"
# Google Scholar puts a space into "Qwen2.5", and a genus is shortened as in "E. coli".
NO_STOP = (
    r"(?!(?<=\d)\. \d{1,2}[a-z]?[ -][A-Za-z]|(?<=\b[A-Z])\. (?!arXiv|in |pp|vol|doi|url|http)[a-z]{3}"
    r"|(?<=\b[Nn]o)\. \d)"
)
TITLE_END = re.compile(
    rf"{NO_STOP}{NO_STOP_AFTER}\.(?:,? {NO_STOP_BEFORE}|$|(?=In |arXiv))|\. (?=In:? [A-Z])"
    rf"|(?<=[?!]),? (?=In\b|in:? [A-Z]|{YEAR}|{PERIODICAL}|{REPORT})"
    rf"|,? [(\[<]?(?={LINK_START}|{EPRINT}|Available (?:online|at|from)|Retrieved )"
    rf"|[,;]? [(\[](?:{REPORT}|{EDITION}|[Vv]ersion |Vol\. |pp?\. |Internet|Online|WWW"
    r"|Computer software|Data ?set|[Pp]reprint)"
    rf"| (?=\([A-Z][^()]{{0,80}}, {YEAR}\)|\([^()]{{0,40}}{PUBLISHER}|{NAME_IN_BRACKETS}\.$)"
    r"|(?<=[^,;]) (?=In [^.]{3,80}, editors?,|Technical [Rr]eport [A-Z/-]*\d+,)"
    rf"|,? \((?:{MONTH} )?{YEAR}[a-z]?\)"
    rf"|[,;] (?:{MONTH} |\d\d? )?{YEAR}[a-z]?(?:[.,;]|$)"
    rf"|[,;] (?=[Ii]n:? [A-Z‘“]|in: |(?:[Vv]ol(?:ume|\.)|pages|pp\.) ?\d|{REPORT}|{EDITION}"
    rf"|[^,;.(]{{0,40}}{PUBLISHER})"
)
# What follows a question mark where no italics tell: a journal's name is short and has a number after it.
JOURNAL_AFTER_QUESTION = re.compile(r"(?<=[?!]) (?!An? )(?=(?:[A-Z][\w&]*\.?,? (?:[a-z]+ ){0,3}){1,6}\(?\d+[,;:.( )])")
VENUE_AFTER_COMMA = re.compile(
    rf"[Ii]n:? [A-Z\d‘“]|in: |[^,]{{0,60}}{PERIODICAL}|{EPRINT}|{EDITION}|[A-Z][^,:?]{{0,90}}?{VOLUME}"
)
PUBLISHER_AFTER_COMMA = re.compile(
    r", (?=[A-Z(\d]|edited |eds?\.|preprint|submitted|to appear|in press|available|accessed)"
)
VOLUME_AFTER_COMMA = re.compile(rf", [A-Z][^,]*{VOLUME}|, in: ")


class Habits(NamedTuple):
    """What a list does as a rule."""

    untitled: bool
    quotes: bool
    italic_venues: bool
    commas: bool


MIN_HABIT_SHARE = 0.35


def find_titles(rests: Sequence[Printed], marks: Sequence[str]) -> list[tuple[str, str]]:
    """Each entry's title and what follows it. `marks` are those that stand before the titles."""

    def is_usual(found: Sequence[object]) -> bool:
        return sum(map(bool, found)) >= MIN_HABIT_SHARE * len(rests)

    habits = Habits(
        untitled=is_usual([opens_with_venue(rest, SHORT_JOURNAL) for rest in rests]),
        quotes=is_usual([quoted_title(rest.text) for rest in rests]),
        italic_venues=is_usual([rest.italics and rest.italics[-1][0] for rest in rests]),
        commas=is_usual([mark == "," for mark in marks])
        or is_usual([VOLUME_AFTER_COMMA.search(re.split(r"(?<=[a-z]{5})\. ", rest.text)[0]) for rest in rests]),
    )
    return [split_title(rest, habits) for rest in rests]


def opens_with_venue(rest: Printed, journal: re.Pattern[str]) -> bool:
    italic = rest.italic_from(0)
    if italic and re.match(VOLUME, rest.text[italic:]) and not rest.text[italic:].lstrip(" ,").startswith("Vol"):
        return True
    is_set_off = any(start and rest.text[:start].endswith((". ", ", ")) for start, _ in rest.italics[:1])
    return bool(NO_TITLE.match(rest.text) or (journal.match(rest.text) and not is_set_off))


def split_title(rest: Printed, habits: Habits) -> tuple[str, str]:
    text = rest.text
    if (quoted := quoted_title(text)) and (habits.quotes or habits.untitled or not re.match(r" \w+ [a-z]", quoted[1])):
        return quoted
    if text.startswith("In ") and rest.italic_from(len("In ")):
        return "", text
    if habits.untitled:
        is_venue = not rest.italic_from(0) and not italic_venue(rest, habits) and UPRIGHT_VENUE.match(text)
        if is_venue or opens_with_venue(rest, LONG_JOURNAL) or MEETING.match(text[: rest.italic_from(0) or 0] or text):
            return "", text
    elif NO_TITLE.match(text) or (ABBREVIATED_JOURNAL.match(text) and not any(start for start, _ in rest.italics)):
        return "", text
    end = italic_title_end(rest) or upright_title_end(rest, habits)
    return text[:end], text[end:]


def quoted_title(text: str) -> tuple[str, str] | None:
    if not (opening := OPENING_QUOTE.match(text)):
        return None
    closing = SINGLE_CLOSING_QUOTE if opening[0] in "‘'" else DOUBLE_CLOSING_QUOTE
    for end in closing.finditer(text, opening.end() + 1):
        title, rest = text[opening.end() : end.start()], text[end.end() :]
        goes_on = title.count("“") > title.count("”") or re.match(r":| [-–—]", rest)
        if not goes_on and (title.endswith(tuple(",.?!")) or re.match(r"[,.;]|$| ?[A-Z(]| in | ?arXiv", rest)):
            return title, rest
    return None


MAX_LATIN_NAME_WORDS = 2


def italic_title_end(rest: Printed) -> int | None:
    """A title that is all in italics, and does not merely open with a Latin name."""
    end = rest.italic_from(0)
    if end and end < len(rest.text):
        closed = rest.text[end - 1] in ".,?!" or re.match(rf"[.,;]| [(\[\d]| in [A-Z\d]| {LINK_START}", rest.text[end:])
        is_long = rest.text.count(" ", 0, end) >= MAX_LATIN_NAME_WORDS and re.match(r" [A-Z]", rest.text[end:])
        return end if closed or is_long else None
    return None


def upright_title_end(rest: Printed, habits: Habits) -> int:
    text = rest.text
    end = first_stop(text)
    venue = italic_venue(rest, habits)
    if venue and (venue <= end or is_subtitle(rest, end, venue)):
        return venue
    if not habits.italic_venues and (question := JOURNAL_AFTER_QUESTION.search(text)):
        end = min(end, question.start())
    return comma_end(text, end) if habits.commas else end


MIN_TITLE_WORDS_AFTER_NAME = 4


def first_stop(text: str) -> int:
    for end in TITLE_END.finditer(text):
        # A program's name may hold a full stop, as in "LLM. int8 (): 8-bit matrix multiplication".
        following = (
            re.match(r"(?!in |arXiv|url|doi|http|www)[a-z][^.,]*", text[end.end() :]) if end[0] == ". " else None
        )
        if " " in text[: end.start()] or not following or following[0].count(" ") < MIN_TITLE_WORDS_AFTER_NAME:
            return end.start()
    return len(text)


def italic_venue(rest: Printed, habits: Habits) -> int | None:
    """Where the title ends before a journal or a book in italics. Italics within a title have words around them."""
    text = rest.text
    for start, end in rest.italics:
        lead = re.search(r"(?:[.,]|(?<=[?!]))? (?:[Ii]n:? )?$", text[:start])
        if not lead or not re.match(r"[^\W_]{2}|[A-Z][. ]", text[start:end]):
            continue
        is_stopped = text[lead.start()] == "." or text[lead.start() - 1] in "?!"
        is_numbered = re.match(r"[.,]? \(?\d| vol| \(|,? eds? |,? pp|$", text[end:])
        is_named = re.search(PERIODICAL, text[start:end]) or re.match(EPRINT, text[start:])
        if is_named or is_numbered or (is_stopped and text[start].isupper()) or (habits.commas and lead[0][0] == ","):
            return lead.start()
    return None


def is_subtitle(rest: Printed, stop: int, venue: int) -> bool:
    """Whether the words between a title's first full stop and its journal are more of the title."""
    between = rest.text[stop:venue]
    return bool(re.fullmatch(r"\. (?![Ii]n\b)[^\d.(]+", between) and re.match(r"\. (?![Ii]n\b)", rest.text[venue:]))


def comma_end(text: str, stop: int) -> int:
    """A title may hold commas, so the one that ends it is the first before a venue, or else before any name."""
    commas = (comma for comma in re.finditer(", ", text) if comma.start() <= stop)
    end = next((comma for comma in commas if VENUE_AFTER_COMMA.match(text, comma.end())), None)
    end = end or PUBLISHER_AFTER_COMMA.search(text)
    return min(end.start(), stop) if end else stop
