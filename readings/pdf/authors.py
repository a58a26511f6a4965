"""Finds the authors among the lines between the title and the abstract."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from readings.pdf.byline import GRADE, INSTITUTION, NOTE, ORGANISATION, Piece, pieces_of, punctuated, spelt
from readings.pdf.layout import Page, is_just_below, rows
from readings.pdf.lines import Line, Style
from readings.pdf.names import PARTICLES, is_name
from readings.pdf.text import plain

SIZE_TOLERANCE_POINTS = 0.3
MAX_ADDRESS_LEADING_EMS = 1.45
MAX_LIST_LEADING_EMS = 2.4
UNFINISHED = re.compile(rf"(?:,|&|\b(?i:and|{GRADE}))$")
CONTACT = re.compile(r"@|://|www\.|\w\.(?:com|org|edu|io)\b")
OPENS_WITH_ACRONYM = re.compile(r"[A-Z]{2,} .*[a-z]")  # as in "ETH Zurich"
ORDINAL = re.compile(r"\d+(?:st|nd|rd|th) ")  # IEEE's template counts the authors


def find_byline(page: Page, title: list[Line], following: list[Line]) -> list[Line]:
    """The lines between the title and the first of what follows it, or all the rest of a title page."""
    if not title:
        return []
    top = title[-1].baseline
    below = (line.rect.y0 for line in following if line.page == 1 and line.rect.y0 > top)
    bottom = min(below, default=page.frame.size[1])
    return [line for line in page.lines if top < line.baseline < bottom and line not in title]


@dataclass(eq=False)
class Listing:
    """A line of the byline, with those after it if a name is broken between them."""

    lines: list[Line]
    text: str
    names: list[Piece] = field(default_factory=list)

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.text)

    @property
    def opens_with_mark(self) -> bool:
        return 0 in self.lines[0].raised or (
            self.lines[0].text[0].isdecimal() and not ORDINAL.match(self.lines[0].text)
        )

    @property
    def style(self) -> Style:
        line = self.lines[0]
        return line.style if self.opens_with_mark else line.opening

    def is_set_in(self, style: Style) -> bool:
        return any(own.font == style.font and _same_size(own, style) for own in (self.style, self.lines[0].style))


def _same_size(one: Style, other: Style) -> bool:
    return abs(one.size - other.size) <= SIZE_TOLERANCE_POINTS


def find_authors(lines: list[Line], stated: tuple[str, ...], common: set[str]) -> tuple[str, ...]:
    """`stated` are the names in the file's metadata, and `common` the words that the paper writes in lower case."""
    listings = _listings(lines)
    found = _people(listings, stated, common)
    names = _checked(found, listings, stated)
    return tuple(dict.fromkeys(names or _organisation(listings)))


def find_people(lines: list[Line], common: set[str]) -> list[str]:
    return [name.text for listing in _people(_listings(lines), (), common) for name in listing.names]


def _listings(lines: list[Line]) -> list[Listing]:
    found: list[Listing] = []
    for row in rows(lines):
        for line in row:
            own = Listing([line], punctuated(line))
            if found and len(row) == 1 and _breaks_a_name(found[-1], own):
                last = found.pop()
                # A small letter after a hyphen is the rest of a syllable far more often than of a "Hyun-woo".
                start = last.text.removesuffix("-") if own.text[0].islower() and last.text[-1] == "-" else last.text
                own = Listing([*last.lines, line], start + ("" if last.text[-1] == "-" else " ") + own.text)
            found.append(own)
    return found


def _breaks_a_name(above: Listing, below: Listing) -> bool:
    if len(above.pieces) <= 1 or not below.pieces or above.pieces[-1].after or UNFINISHED.search(above.text):
        return False
    is_alike = below.is_set_in(above.style) or below.is_set_in(above.lines[-1].stretches[-1].style)
    if below.opens_with_mark or not is_alike or re.match(r"(?i)and\b|&", below.text):
        return False
    end, start = above.pieces[-1], below.pieces[0]
    whole = Piece(f"{end.text} {start.text}", start.after)
    is_open = not is_name(end.text) or end.text.split()[-1] in PARTICLES
    has_half = is_open or (not is_name(start.text) and bool(start.after or above.pieces[-2].after.strip() == "and"))
    is_close = is_just_below(below.lines[0], above.lines[-1], MAX_LIST_LEADING_EMS)
    is_list = all(piece.is_person for piece in above.pieces[-3:-1])
    return is_close and is_list and (end.text.endswith("-") or (has_half and whole.is_person))


def _people(listings: list[Listing], stated: tuple[str, ...], common: set[str]) -> list[Listing]:
    """The listings that name people. The first sets the style, unless it is a lone phrase, such as a subtitle."""
    mail = plain(" ".join(re.findall(r"(?:\{[^}]*\}|\S+) ?@", " ".join(one.lines[0].text for one in listings))))
    known = set(map(plain, stated))

    def is_vouched_for(name: Piece) -> bool:
        return name.is_marked or plain(name.text) in known or plain(name.text.split()[-1]) in mail

    def is_phrase(name: Piece) -> bool:
        return all(word in common for word in re.findall(r"\w+", name.text.lower())) and not is_vouched_for(name)

    for listing in listings:
        names = _names_in(listing)
        listing.names = [] if all(map(is_phrase, names)) else names
    named = [listing for listing in listings if listing.names]
    # Marks stand before addresses. Where they stand before every line, the names have them too.
    named = [listing for listing in named if not listing.opens_with_mark] or named[:1]
    if not named:
        return []
    first = named[0]
    chosen = _set_like(first, listings)
    if sum(len(listing.names) for listing in chosen) == 1 and not is_vouched_for(first.names[0]):
        others = (one for one in named[1:] if not one.is_set_in(first.style) and all(map(is_vouched_for, one.names)))
        if other := next(others, None):
            return _set_like(other, listings)
    return chosen


MIN_NAMES_IN_LIST = 3


def _names_in(listing: Listing) -> list[Piece]:
    """The names of a plain list, or those before each address in "A and B, Somewhere; C, Elsewhere"."""
    pieces = listing.pieces
    if pieces and pieces[0].text.isupper():  # ACM's journals set names in capitals, and addresses after them
        pieces = [piece for piece in pieces if piece.text.isupper()]
    people = [piece for at, piece in enumerate(pieces) if piece.is_person or _stands_among_names(pieces, at)]
    if (
        len(people) >= MIN_NAMES_IN_LIST
        and len(people) > 2 * (len(pieces) - len(people))
        and (pieces[0].is_person or pieces[-1].is_person)
    ):
        return people
    names, is_address = list[Piece](), False
    for at, piece in enumerate(pieces):
        is_place = at == 0 and not piece.is_marked and len(people) == 1 and OPENS_WITH_ACRONYM.match(piece.text)
        is_address = is_address or not piece.is_person or bool(is_place)
        if not is_address or (names and piece.is_person and piece.is_marked):
            names.append(piece)
        is_address = is_address and not (names and ";" in piece.after)
    return names


MAX_ODD_NAME_WORDS = 4


def _stands_among_names(pieces: list[Piece], at: int) -> bool:
    """Between two marked names, a single word or one in lower case is a name too, if it has a mark of its own."""
    if not 0 < at < len(pieces) - 1:
        return False
    before, piece, after = pieces[at - 1 : at + 2]
    is_short = len(piece.text.split()) <= MAX_ODD_NAME_WORDS and piece.text.replace(" ", "").isalpha()
    is_between = all(one.is_person and one.is_marked for one in (before, after))
    return is_short and is_between and piece.is_marked and not re.search(INSTITUTION, piece.text, re.I)


def _set_like(first: Listing, listings: list[Listing]) -> list[Listing]:
    """`first`, and the later listings that go on with its names."""
    chosen = [first]
    for listing in listings[listings.index(first) + 1 :]:
        if listing.names and _goes_on(listing, chosen, listings):
            chosen.append(listing)
    return chosen


def _goes_on(listing: Listing, chosen: list[Listing], listings: list[Listing]) -> bool:
    first, last, names = chosen[0], chosen[-1], listing.names
    # Where marks stand before names too, the last such line has the addresses.
    is_followed = any(one.opens_with_mark for one in listings[listings.index(listing) + 1 :])
    if listing.opens_with_mark and not (first.opens_with_mark and is_followed and listing.is_set_in(first.style)):
        return False
    if names[0].text.isupper() != first.names[0].text.isupper():
        return False
    if len(names) <= sum(piece.is_marked and bool(ORGANISATION.search(piece.text)) for piece in listing.pieces):
        return False  # addresses with their marks after them
    is_next = is_just_below(listing.lines[0], last.lines[-1], MAX_LIST_LEADING_EMS)
    is_whole = len(names) == len(listing.pieces)
    # Authors often lose their bold type at a line break.
    is_list = is_whole and is_next and _same_size(listing.lines[0].style, first.style)
    if is_list and (UNFINISHED.search(last.lines[-1].text) or re.match(r"(?i)and\b|&", listing.text)):
        return True
    if not listing.is_set_in(first.style):
        is_marked_list = len(names) > 1 and all(name.is_marked for name in names)
        return (
            is_list
            and first.style.bold
            and not listing.style.italic
            and (is_marked_list or len(names) >= MIN_NAMES_IN_LIST)
        )
    if is_whole and any(name.is_marked for name in names):
        return True
    earlier = [name for one in chosen for name in one.names]
    if len(earlier) > 1 and all(name.is_numbered for name in earlier):
        return any(name.is_marked for name in names)
    return not _is_address(listing, chosen, listings)


def _is_address(listing: Listing, chosen: list[Listing], listings: list[Listing]) -> bool:
    """Whether a line in the names' own style stands where an address would."""
    style = chosen[0].style

    def hangs(lower: Listing, upper: Listing) -> bool:
        line, other = lower.lines[0], upper.lines[-1]
        return is_just_below(line, other, MAX_ADDRESS_LEADING_EMS * max(other.size / line.size, 1))

    above = next((one for one in reversed(listings) if hangs(listing, one)), None)
    if above is None:
        return False
    if above not in chosen:
        # Each line may hold a name and its address, and the address may wrap.
        return len(chosen[0].names) == len(chosen[0].pieces) or len(listing.names) == len(listing.pieces)
    if len(above.names) < len(above.pieces):
        return False
    if len(listing.names) < len(listing.pieces):
        return len(listing.names) == 1
    below = next((one for one in listings if hangs(one, listing)), None)
    is_last = below is not None and bool(CONTACT.search(below.lines[0].text))
    is_uniform = any(one.is_set_in(style) and ORGANISATION.search(one.text) for one in listings)
    if len(above.names) == 1:
        return is_uniform or (is_last and not _has_address(listings, style))
    return len(listing.names) == 1 and is_last and not is_uniform and not _has_address(listings, style)


def _has_address(listings: list[Listing], style: Style) -> bool:
    """Whether some line has a style of its own for an address."""
    return any(not one.is_set_in(style) and not CONTACT.search(one.lines[0].text) for one in listings)


def _checked(found: list[Listing], listings: list[Listing], stated: tuple[str, ...]) -> list[str]:
    """The printed names, mended by the metadata's. Those count only if printed: they may be a template's, or stale."""
    texts = [plain(re.sub(r"[#†]", "", listing.text)) for listing in listings]
    printed = "".join(texts)
    confirmed = {key: name for name in stated if (key := plain(name)) and key in printed}
    is_whole = len(confirmed) == len(stated) > 1
    if is_whole and 2 * len(stated) > sum(len(listing.names) for listing in found):
        found = [one for one in found if any(name.is_marked or plain(name.text) in confirmed for name in one.names)]
    names = {plain(name.text): spelt(name.text) for listing in found for name in listing.names}
    for key, name in confirmed.items():
        is_person = Piece(name, "").is_person or (is_whole and name.istitle() and " " not in name)
        if (is_person or not names) and not any(key in other for other in names if other != key):
            was_spelt = names.get(key) if name.isupper() else None
            names = {other: names[other] for other in names if other == key or other not in key}
            names[key] = was_spelt or spelt(name)
    if names.keys() <= {plain(name.text) for listing in found for name in listing.names}:
        return list(names.values())
    return [names[key] for key in sorted(names, key=printed.find)]


MAX_ORGANISATION_WORDS = 4
ORGANISATION_REACH_LINES = 2


def _organisation(listings: list[Listing]) -> list[str]:
    """Where no person is named, a company or a team may sign the paper."""
    for listing in listings[:ORGANISATION_REACH_LINES]:
        name = re.split(r"[,@]", listing.lines[0].text)[0]
        name = "".join(char for at, char in enumerate(name) if at not in listing.lines[0].raised).strip(" *∗†")
        words = name.split()
        is_proper = all(not word.islower() for word in words) and not re.search(r"[:/]|\d{4}", name)
        if re.search("(?i)anonymous", name):
            break
        if 0 < len(words) <= MAX_ORGANISATION_WORDS and is_proper and not NOTE.search(name):
            return [] if re.search(INSTITUTION, name, re.I) or not name[0].isalpha() else [name]
    return []
