"""A guess at which rows are the paper's own, and at what the others are."""

import re
from collections import defaultdict

from notes.evidence.tables.meaning import Role, any_word
from notes.evidence.tables.model import Row, Table
from notes.evidence.tables.terms import SMALL_WORD, Name, Terms, words_of

OURS = any_word(r"ours?|proposed|this (?:work|paper)")
RERUN = any_word(r"our (?:re-?)?impl\w*|our (?:re-?)?runs?|our repro\w*|reproduced|re-?implement\w*|baselines?")
RIVAL = re.compile(r"\W*(?:baselines?|previous|prior|state[- ]of[- ]the[- ]art|sota)(?![\w+])", re.IGNORECASE)
# A year alone is no citation: it may be that of a contest, which the paper entered too.
CITED = re.compile(r"\[\d[\d,;–\- ]*\]|\be[tl] al\b|[(\[][A-Z][^()\[\]]*, (?:19|20)\d\d[a-z]?[)\]]")
ABLATED = re.compile(r"w/o|\bwithout\b|\bablat|^[-−–] ?\w|(?:^|& )no ", re.IGNORECASE)
ABLATION_STUDY = re.compile(r"[^.]*\bablat", re.IGNORECASE)
CHOSEN = re.compile(r"\((?:best|default|final|full)\b|^full\b", re.IGNORECASE)
CEILING = any_word(r"human|oracle|upper[- ]bound|ceiling")


def roles(table: Table, terms: Terms) -> list[Role]:
    """Ceilings, and numbers above the first method, are set aside."""
    rows = table.rows
    found = {}
    is_named = any(row.method for row in rows)
    for place, row in enumerate(rows):
        if CEILING.search(row.method) or (is_named and not row.method):
            found[place] = Role.ASIDE
        elif ABLATED.search(f"{row.method} {row.section}") and not is_cited(row):
            found[place] = Role.ABLATION
    rest = {place: row for place, row in enumerate(rows) if place not in found and row.method}
    open_to_them = {place: row for place, row in rest.items() if not _is_rival(row)} or rest
    follows_first = 0 in open_to_them and found.get(1) is Role.ABLATION
    theirs = _declared(rest, terms) or (
        [0] if follows_first else _likeliest(open_to_them, terms, table.caption, len(rest))
    )
    found |= dict.fromkeys(theirs, Role.PROPOSED)
    if ABLATION_STUDY.match(table.caption) and Role.ABLATION in found.values():
        found = dict.fromkeys(open_to_them, Role.ABLATION) | found
    return [found.get(place, Role.BASELINE) for place in range(len(rows))]


def is_cited(row: Row) -> bool:
    return bool(CITED.search(row.label.text or row.method))


def _is_rival(row: Row) -> bool:
    return is_cited(row) or bool(RIVAL.match(row.method) or RIVAL.match(row.section))


def _declared(rows: dict[int, Row], terms: Terms) -> list[int]:
    """Those marked "ours", and those that bear the paper's own name for its work."""
    labels = {place: f"{row.method} {row.section}" for place, row in rows.items()}
    marked = [place for place, label in labels.items() if OURS.search(label) and not RERUN.search(label)]
    uncited = [place for place, row in rows.items() if not _is_rival(row)]
    named = [uncited[at] for at in terms.naming([labels[place] for place in uncited], from_the_body=not marked)]
    if len(named) == len(rows):
        named = []
    cited = {words_of(row.method) for row in rows.values() if is_cited(row)}
    extended = {_unmarked(rows[place].method.rpartition("+")[0]) for place in named if "+" in rows[place].method}

    def is_rerun(place: int) -> bool:
        """ "Net (ours)" is their run of a baseline, if Net is cited above or their method is added to it."""
        return place not in named and _unmarked(rows[place].method) in cited | extended

    return sorted({*named, *(place for place in marked if not is_rerun(place))})


def _unmarked(method: str) -> Name:
    return words_of(OURS.sub("", method))


def _likeliest(rows: dict[int, Row], terms: Terms, caption: str, among: int) -> list[int]:
    """The rows that share the word with most to say for it: the paper's use of it, bold type, and coming last.

    A word that all of the `among` weighed rows have tells nothing.
    """
    if not rows:
        return []
    sharing = defaultdict(list)
    for place, row in rows.items():
        words = [word for word in words_of(row.method) if word.isalpha() and not SMALL_WORD.fullmatch(word)]
        for word in dict.fromkeys(words):
            if word == words[0] or (len(word) > 2 and terms.weight(word)):
                sharing[word].append(place)
    bold = {place: sum(cell.bold for cell in row.cells) for place, row in rows.items()}
    all_bold, last = sum(bold.values()) or 1, max(rows)

    def evidence(places: list[int]) -> float:
        stands_out = any(rows[place].label.bold or CHOSEN.search(rows[place].method) for place in places)
        return 2 * stands_out + 2 * sum(bold[place] for place in places) / all_bold + 1.5 * (last in places)

    captioned = set(words_of(caption))
    families = [
        (terms.weight(word) + (word in captioned) / 2 + evidence(places) + min(len(places) - 1, 2) * 0.6, places)
        for word, places in sharing.items()
        if len(places) < among and (len(places) < len(rows) or terms.weight(word) >= 1)
    ]
    return max([*families, *((evidence([place]), [place]) for place in rows)])[1]
