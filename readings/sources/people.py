"""The names on a work, in the parts that their source gave."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict  # pydantic, which checks imported names, takes no other before Python 3.12

from readings.sources.names import family_name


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
