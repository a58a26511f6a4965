"""The names on a work, in the parts that their source gave."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from typing_extensions import TypedDict  # pydantic, which checks imported names, takes no other before Python 3.12

from readings.sources.folding import fold
from readings.sources.names import SUFFIXES, family_name

ET_AL = re.compile(r"(?:and )?others|et\.? al\.?", re.I)
PARTICLE = re.compile(r"((?:[a-zà-ÿ'’.]+ )*[a-zà-ÿ'’.]+) ([^a-zà-ÿ].*)")
TRAILING_INITIALS = re.compile(
    rf"(?P<family>[^.]{{2,}}?) (?P<initials>(?:\w\.[- ]?){{0,3}}\w\.|\w(?:-?\w){{0,2}}?)(?: (?P<suffix>{SUFFIXES}))?"
)
GROUP = re.compile(
    r"\b(?:Organi[sz]ation|Consortium|Collaboration|Committee|Association|Society|Institutes?|University|Council|Agency"
    r"|Commission|Foundation|Department|Ministry|Group|Team|Network|Investigators|Initiative|Cent(?:er|re)s?|Inc|Ltd)\b"
)


class Name(TypedDict, total=False):
    """A person has a family name, a group a literal one. Parts that are not known are left out."""

    family: str
    given: str
    particle: str
    suffix: str
    # The particle begins the name that is cited and sorted by: "van der Berg (2020)", not "Berg (2020)".
    particle_leads: bool
    literal: str
    # The source gave one string, and where its family name begins is not known.
    unsplit: str


# By role, as BibLaTeX names them: "author", "editor", "translator".
Names = Mapping[str, Sequence[Name]]

# It ends a list that its source cut short.
OTHERS: Name = {"literal": "others"}


def whole_name(name: Name) -> str:
    parts = (name.get("given"), name.get("particle"), name.get("family"), name.get("suffix"))
    return name.get("literal") or name.get("unsplit") or " ".join(filter(None, parts))


def cited_name(name: Name) -> str:
    """What a citation calls this person or group."""
    if "family" in name:
        return " ".join(filter(None, [name.get("particle"), name["family"]]))
    return name.get("literal") or family_name(whole_name(name))


def credited(names: Names) -> Sequence[Name]:
    """Those whom a work is cited by: its authors, or else its editors."""
    return names.get("author") or names.get("editor") or ()


def whole_names(names: Sequence[Name]) -> tuple[str, ...]:
    return tuple(whole_name(name) for name in names if name != OTHERS)


def person(family: str, given: str = "", suffix: str = "", particle: str = "", *, leads: bool = False) -> Name:
    parts = {"family": family, "given": given, "particle": particle, "suffix": suffix}
    name = cast(Name, {part: words for part, words in parts.items() if words})
    return name | Name(particle_leads=True) if particle and leads else name


def with_particle(family: str, given: str = "", suffix: str = "") -> Name:
    """For sources that have no place for a particle: "van der Berg" is cited and sorted as it stands."""
    found = PARTICLE.fullmatch(family)
    if found and found[1].islower():
        return person(found[2], given, suffix, found[1], leads=True)
    return person(family, given, suffix)


def read_name(typed: str) -> Name:
    """From "Doe, Jane", "King, Martin, Jr.", "Doe JA" or "Jane Doe". A group stands in braces, or ends in a comma."""
    if ET_AL.fullmatch(typed):
        return OTHERS
    if (typed[:1], typed[-1:]) == ("{", "}"):
        return {"literal": typed[1:-1].strip()}
    family, *rest = (part.strip() for part in typed.split(","))
    if not all(rest) or (not rest and is_group(typed)):
        return {"literal": typed.replace(",,", ",").rstrip(", ")}  # EndNote doubles the commas inside a group's name.
    if not rest:
        return with_trailing_initials(typed) or {"unsplit": typed}
    suffixes = [part for part in rest if is_suffix(part)] if len(rest) > 1 else []
    given = [part for part in rest if part not in suffixes]
    if len(given) > 1 or is_group(given[0] if given else ""):
        return {"literal": typed}
    return with_particle(family, "".join(given), " ".join(suffixes)) if family else {"unsplit": "".join(given)}


def typed_name(name: Name) -> str:
    """What `read_name` reads."""
    if "family" in name:
        return ", ".join(filter(None, [cited_name(name), name.get("given"), name.get("suffix")]))
    return "et al." if name == OTHERS else name.get("unsplit") or f"{{{whole_name(name)}}}"


def with_trailing_initials(typed: str) -> Name | None:
    """As databases write names: "Doe J.", "van der Berg AB", "King ML Jr"."""
    found = TRAILING_INITIALS.fullmatch(typed)
    if not found or not found["initials"].isupper() or is_suffix(found["initials"]):
        return None
    if found["family"].isupper() and "." not in found["initials"]:
        return None  # In "WEI LI", nothing tells initials from a name.
    return with_particle(found["family"], found["initials"], found["suffix"] or "")


def is_suffix(words: str) -> bool:
    return bool(re.fullmatch(SUFFIXES, words))


def is_group(words: str) -> bool:
    return bool(GROUP.search(words))


def name_words(names: Iterable[str]) -> list[str]:
    """What stays the same however these names were split or turned round."""
    without_labels = re.sub(r"useprefix=\w+|[\w-]+=", " ", " ".join(names))
    return sorted(re.findall(r"[^\W_]+", fold(without_labels)))


def continues(people: Sequence[Name], authors: Sequence[str]) -> bool:
    """Whether these people are the authors, and more."""
    return len(people) > len(authors) and name_words(whole_names(people[: len(authors)])) == name_words(authors)


def all_names(names: Names, authors: Sequence[str]) -> Names:
    """For a work of which only whole names may be known."""
    return names or ({"author": [Name(unsplit=author) for author in authors]} if authors else {})


def combined(ours: Names, theirs: Names, *, overwrite: bool) -> Names:
    """Of two spellings of the same people, the one in parts wins. Other people replace ours only with `overwrite`."""
    if not ours:
        return theirs
    names = dict(ours)
    if "author" not in theirs and "editor" not in ours and _says_more(theirs.get("editor", ()), ours.get("author", ())):
        del names["author"]  # They were known only as the people whom the work is cited by.
    for role, people in theirs.items():
        known = names.get(role, ())
        is_split = any("unsplit" not in name for name in people)
        if not known or (is_split and _says_more(people, known)) or (overwrite and _differ(people, known)):
            names[role] = people
    return names


def _says_more(theirs: Sequence[Name], ours: Sequence[Name]) -> bool:
    return bool(ours) and all("unsplit" in name for name in ours) and _same_words(theirs, ours)


def _differ(one: Sequence[Name], other: Sequence[Name]) -> bool:
    return whole_names(one) != whole_names(other)


def _same_words(one: Sequence[Name], other: Sequence[Name]) -> bool:
    return name_words(whole_names(one)) == name_words(whole_names(other))


def byline(authors: Sequence[str], names: Names | None = None, *, most: int = 3) -> str:
    """At most so many whole names. `names` tell whether they are editors, and whether their list was cut short."""
    shown = authors if len(authors) <= most else authors[: most - 1]
    people = credited(names or {})
    rest = " and others" if OTHERS in people else f" and {len(authors) - len(shown)} more" * (len(authors) > most)
    are_editors = bool(people) and people is not (names or {}).get("author")
    return f"{'Edited by ' * are_editors}{', '.join(shown)}{rest}"
