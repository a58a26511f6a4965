"""Tables that were stored before "Which rows are theirs?" was asked, in a database or in an export.

Such a grid counts as confirmed only if the reader is known to have set a role in it. This is part of a migration, so
it knows no model and must not change. The guess below is that of the first release.
"""

import re
from collections import Counter
from typing import Any

Document = dict[str, Any]

OURS = re.compile(r"(?<![a-z])(?:ours?|proposed|this (?:work|paper))(?![a-z])", re.IGNORECASE)
NOT_OURS = re.compile(r"(?<![a-z])(?:our (?:re-?)?impl\w*|our (?:run|reproduction)|baselines?)(?![a-z])", re.IGNORECASE)
ABLATED = re.compile(r"w/o|\bwithout\b|\bablat|^[-−–] ?\w|^no ", re.IGNORECASE)
CEILING = re.compile(r"(?<![a-z])(?:human|oracle|upper[- ]bound|ceiling)(?![a-z])", re.IGNORECASE)
COMMON = frozenset({"", "a", "an", "the", "with", "all", "model", "method", "training", "data"})
MOST_ROWS_ADDED = 20
THEIRS_IN_THE_EXAMPLE = ["Transformer (base)", "Transformer (big)"]


def settled(states: list[Document], *, was_edited: bool, about: str, is_example: bool) -> list[Document]:
    """A table's states, the oldest first, each with `confirmed`. `about` is the paper's title and abstract."""
    grids = [state.get("rows", []) for state in states]

    def is_confirmed(place: int) -> bool:
        theirs = [row.get("method") for row in grids[place] if _role(row) == "proposed"]
        return (is_example and theirs == THEIRS_IN_THE_EXAMPLE) or (was_edited and _were_set(grids, place, about))

    return [state if "confirmed" in state else state | {"confirmed": is_confirmed(at)} for at, state in enumerate(states)]


def _were_set(grids: list[list[Document]], place: int, about: str) -> bool:
    """Pasting and reading again gave new ids, so grids that share a row come from one guess."""
    ids = {row.get("id") for row in grids[place]}
    first = next((at for at in range(place) if any(row.get("id") in ids for row in grids[at])), place)
    began_as = {row.get("id"): _role(row) for row in grids[first]}
    if any(_role(row) != began_as.get(row.get("id"), "baseline") for row in grids[place]):
        return True
    # The first edit of a table kept the guess as a snapshot. The first edits after a paste did not.
    is_the_guess = first == 0 and len(grids) > 1
    return not is_the_guess and not _may_be_guessed(grids[first], about)


def _may_be_guessed(rows: list[Document], about: str) -> bool:
    """Rows may have been added below since, and the paper may have had no title yet."""
    roles = [_role(row) for row in rows]
    fewest = max((place + 1 for place, role in enumerate(roles) if role != "baseline"), default=len(rows))
    counts = {len(rows), *range(fewest, len(rows))[-MOST_ROWS_ADDED:]}
    return any(roles[:count] == _guessed(rows[:count], known) for count in counts for known in (about, ""))


def _role(row: Document) -> str:
    return str(row.get("role", "baseline"))


def _guessed(rows: list[Document], about: str) -> list[str]:
    methods = [row.get("method", "") for row in rows]
    labels = [f"{row.get('method', '')} {row.get('section', '')}" for row in rows]
    found = {}
    for place, (method, label) in enumerate(zip(methods, labels, strict=True)):
        if CEILING.search(method) or (not method and any(methods)):
            found[place] = "aside"
        elif ABLATED.search(label):
            found[place] = "ablation"
    rest = [place for place in range(len(rows)) if place not in found and methods[place]]
    ours = [place for place in rest if OURS.search(labels[place]) and not NOT_OURS.search(labels[place])]
    stems = {place: _stem(methods[place]) for place in rest if "et al" not in methods[place]}
    if stems and not ours:
        ours = [0] if found.get(1) == "ablation" and 0 in stems else _last_family(stems, about)
    found |= dict.fromkeys(ours, "proposed")
    return [found.get(place, "baseline") for place in range(len(rows))]


def _last_family(stems: dict[int, str], about: str) -> list[int]:
    mentions = Counter(word for word in map(_stem, about.split()) if word not in COMMON)
    if named := re.match(r"(\S+):", about):
        mentions[_stem(named[1])] += 1
    chosen = max(stems, key=lambda place: (mentions[stems[place]] > 1, place))
    family = [place for place, stem in stems.items() if stem == stems[chosen]]
    return family if len(family) < len(stems) else [chosen]


def _stem(method: str) -> str:
    first = re.split(r"(?<=.)(?:[\s(_+]|BASE|LARGE)|(?<=\w)-(?=[\dSMLBX]|[bB]ase|[sS]mall)", method.strip())[0]
    return first.strip("().,:;").casefold()
