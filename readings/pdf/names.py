"""People's names, as title pages and reference lists print them."""

import re

PARTICLES = frozenset(
    {
        "al",
        "bin",
        "da",
        "das",
        "de",
        "del",
        "della",
        "den",
        "der",
        "di",
        "dos",
        "du",
        "el",
        "ibn",
        "la",
        "le",
        "op",
        "ten",
        "ter",
        "ul",
        "van",
        "von",
        "y",
        "zu",
    }
)
UPPER = "A-ZÀ-ÖØ-ÞĆČĐİŁŚŞŠŻŽ"
INITIALS = re.compile(rf"(?:[{UPPER}](?:\.? ?-[A-Za-z])?\.? ?){{1,4}}")
# "Smith JA", "Chang M-W" and "Maaten L van der".
VANCOUVER = re.compile(
    rf"(?P<family>.*[a-z]\S*) (?P<initials>(?:[{UPPER}](?:\.[ -]?|-)?){{1,3}})"
    rf"(?P<particles>(?: (?:{'|'.join(PARTICLES)}))*)"
)
MIN_NAME_WORDS = 2
MAX_NAME_WORDS = 6


def is_name(text: str) -> bool:
    words = text.split()
    capitalised = all(
        word[0].isupper() or word in PARTICLES or word.startswith(("d’", "d'", "al-", "el-")) for word in words
    )
    fits = MIN_NAME_WORDS <= len(words) <= MAX_NAME_WORDS
    return fits and capitalised and not re.search(r"[^\w\s.'’´`¨˜ˇ¸-]|[\d_]", text)


def split_names(text: str) -> tuple[str, ...]:
    """The names in an author list, each with its given name first."""
    text = re.sub(
        r",? ?\b(?i:et\.? al)\b\.?|\(?\b(?:[Ee]ditors?|[Ee]ds?\.)\)?|,? (?:and|&) others| III\b|…|\.\.\.", "", text
    )
    pieces = [piece.strip(" :") for piece in re.split(r"[,;&]|\b(?:and|AND)\b", text)]
    pieces = [piece for piece in pieces if piece.strip(".") and piece not in ("Jr.", "Jr")]
    # In "Duchi, John, Hazan, Elad" the first piece is a bare family name, and so is every second one.
    families = [
        [word for word in piece.split() if INITIALS.fullmatch(word) or word.lower() not in PARTICLES]
        for piece in pieces[::2]
    ]
    inverted = len(pieces) % 2 == 0 and sum(len(words) == 1 for words in families) > len(families) / 2
    names: list[str] = []
    is_whole = True  # whether the last name has its given name. A family name may look like initials, as "LI" does.
    for at, piece in enumerate(pieces):
        is_initials = not is_whole and INITIALS.fullmatch(piece)
        is_whole = True
        if is_initials or (inverted and at % 2) or (at == 1 and " " not in names[0]):
            names[-1] = f"{tidy(piece)} {names[-1]}"
        elif (vancouver := VANCOUVER.fullmatch(piece)) and not inverted:
            initials = " ".join(f"{letter}." for letter in vancouver["initials"] if letter.isalpha())
            names.append(f"{initials}{vancouver['particles']} {vancouver['family']}")
        else:
            names.append(piece if len(piece) == 1 else tidy(piece))
            is_whole = bool(re.match(rf"[{UPPER}]\.", piece))
    return tuple(names)


def tidy(name: str) -> str:
    """Drop a sentence's full stop, but leave an initial its own."""
    return re.sub(rf"(?<![^ .-])([{UPPER}])$", r"\1.", name.rstrip("."))
