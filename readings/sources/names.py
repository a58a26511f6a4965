"""Titles and people's names in the forms that they are compared by."""

import re

from readings.sources.folding import fold

PARTICLES = frozenset(
    {"al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el", "la", "le", "ten"}
    | {"ter", "van", "von", "zu"}
)
SUFFIXES = r"(?:Jr|Sr|II|III|IV|2nd|3rd|4th)\.?"
SUFFIX = re.compile(rf",?\s+({SUFFIXES})$")
ET_AL = re.compile(r",?\s+et\.? al\.?$")
INITIALS = re.compile(r"(?:[A-Z]\.-?){1,4}|[A-Z]{1,3}")
TEX_COMMAND = re.compile(r"\\(?:text|math)[a-z]{2,4}\b|\\emph\b")


def title_key(title: str) -> str:
    """A title without what differs between spellings: case, accents, spaces and punctuation. C, C++ and C# differ."""
    return re.sub(r"[^\w+#]+|_", "", fold(TEX_COMMAND.sub("", title)))


def family_name(name: str) -> str:
    """The family name with its particles, from "Ulrike von Luxburg", "von Luxburg, U." or "von Luxburg U"."""
    name = SUFFIX.sub("", ET_AL.sub("", name.strip()))
    if "," in name:
        return name.partition(",")[0].strip()
    words = name.split()
    if len(words) > 1 and INITIALS.fullmatch(words[-1]) and not name.isupper():
        while len(words) > 1 and INITIALS.fullmatch(words[-1]):
            words.pop()
        return " ".join(words)
    start = len(words) - 1
    while start > 0 and _is_particle(words[start - 1], leading=start == 1):
        start -= 1
    return " ".join(words[start:])


def family_key(name: str) -> str:
    """What two spellings of one author share: the family name's last word, folded."""
    words = re.findall(r"[^\W_]+", fold(re.sub("['’]", "", family_name(name))))
    return words[-1] if words else ""


def given_first(name: str) -> str:
    """Turn "King, Martin, Jr." into "Martin King Jr."; a name with no comma stays as it is."""
    family, *rest = (part.strip() for part in name.split(","))
    suffixes = [part for part in rest if SUFFIX.fullmatch(f" {part}")]
    given = [part for part in rest if part not in suffixes]
    return " ".join(" ".join([*given, family, *suffixes]).split())


def _is_particle(word: str, *, leading: bool) -> bool:
    # At the head of a name, a capitalised "Di" or "Le" is a given name.
    return word in PARTICLES or (not leading and word.lower() in PARTICLES)
