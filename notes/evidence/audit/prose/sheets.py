"""A printed table's numbers, and which of its rows and columns some words name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from notes.evidence.audit.model import PrintedTable, Spot
from notes.evidence.audit.prose.claims import Scope
from notes.evidence.audit.prose.terms import METRICS, OURS, WITHOUT, name_terms, read_words, terms_of
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.evidence.tables.model import LEVELS
from notes.evidence.tables.numbers import read_cell

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SAYS_OURS = re.compile(r"\b(?:ours?|proposed)\b", re.I)


@dataclass(frozen=True, eq=False)
class Entry:
    """One number of a cell."""

    sheet: "Sheet"
    row: int
    column: int
    part: int
    value: Decimal
    unit: str

    @property
    def cell(self) -> tuple[str, int, int]:
        return self.sheet.label, self.row, self.column

    def spot(self) -> Spot:
        return self.sheet.printed.spot(self.row, self.column)


@dataclass(frozen=True)
class Named:
    """Some rows or columns, and the terms that picked them. It `is_whole` if a name was given in full."""

    lines: frozenset[int]
    terms: frozenset[str] = frozenset()
    is_whole: bool = False


@dataclass
class Facet:
    """One way to tell lines apart: the rows' names, their headings, or one level of the columns' names."""

    names: Sequence[str]
    own: frozenset[int] = frozenset()
    _known: dict[frozenset[str], Named | None] = field(default_factory=dict)

    @cached_property
    def _lines_with(self) -> dict[str, set[int]]:
        lines: dict[str, set[int]] = defaultdict(set)
        for line, name in enumerate(self.names):
            terms = name_terms(name)
            for term in (*terms, "".join(terms)) if terms else ():
                lines[term].add(line)
        if self.own:
            lines[OURS] |= self.own
        return dict(lines)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self._lines_with)

    def named_by(self, scope: Scope) -> Named | None:
        if not (said := scope & self.terms):
            return None
        if said not in self._known:
            self._known[said] = self._named_by(said)
        return self._known[said]

    def _named_by(self, said: frozenset[str]) -> Named | None:
        """The lines of whose names most is said. `Net` means that row and not `Net-large`, but `big` may mean two."""
        hits: dict[frozenset[str], list[int]] = defaultdict(list)
        whole = set()
        for line in set().union(*(self._lines_with[term] for term in said)):
            name = self.names[line]
            terms, core = name_terms(name), name_terms(_ASIDE.sub("", name))
            hit = frozenset(terms) if "".join(terms) in said else said.intersection(terms)
            if WITHOUT in terms and WITHOUT not in said:
                hit &= frozenset(terms[: terms.index(WITHOUT)])
            if core and hit.issuperset(core):
                whole.add(line)
            elif not any(len(term) > 1 and not term.isdigit() for term in hit):
                hit = frozenset()
            if OURS in said and line in self.own:
                hit |= {OURS}
            if hit:
                hits[hit].append(line)
        best = [hit for hit in hits if not any(hit < other for other in hits)]
        best = [hit for hit in best if whole.intersection(hits[hit]) and hit != {OURS}] or best
        if not best:
            return None
        lines = {
            line
            for hit in best
            for line in (hits[hit] if hit == {OURS} else whole.intersection(hits[hit]) or hits[hit])
        }
        return Named(frozenset(lines), frozenset().union(*best), is_whole=lines <= whole)


@dataclass(frozen=True)
class Axis:
    """The rows or the columns of a table."""

    lines: frozenset[int]
    facets: tuple[Facet, ...]

    def named_by(self, scopes: Iterable[Scope], within: Named | None = None) -> Named:
        """The nearest words that give a whole name settle its facet. Later words only choose among what is left."""
        found, unsettled = within or Named(self.lines), self.facets
        for scope in scopes:
            named = [(facet, facet.named_by(scope)) for facet in unsettled]
            unsettled = tuple(facet for facet, each in named if not (each and each.is_whole))
            for each in sorted((each for _, each in named if each), key=lambda each: not each.is_whole):
                if lines := found.lines & each.lines:
                    found = Named(lines, found.terms | each.terms, found.is_whole or each.is_whole)
        return found


class Sheet:
    """Methods usually have the rows and measures the columns, but a table that `is_turned` has them the other way."""

    def __init__(self, printed: PrintedTable, own_names: frozenset[str]) -> None:
        self.printed, self.label = printed, printed.label
        table, kinds = printed.table, [each.kind for each in printed.guesses.columns]
        details = [at for at, kind in enumerate(kinds) if kind is ColumnKind.DETAIL]
        self.entries = [
            Entry(self, row, column, part, number.value, number.unit)
            for row, line in enumerate(table.rows)
            for column, cell in enumerate(line.cells)
            if column not in details
            for part, number in enumerate(read_cell(cell.text).numbers)
        ]
        self.at: dict[tuple[int, int], list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self.at[entry.row, entry.column].append(entry)

        def says_ours(name: str) -> bool:
            return bool(_SAYS_OURS.search(name) or own_names.intersection(name_terms(name)))

        methods = [row.method for row in table.rows]
        headers = [column.name.split(LEVELS) for column in table.columns]
        own_columns = frozenset(at for at, column in enumerate(table.columns) if says_ours(column.name))
        self.is_turned = bool(own_columns) and len(own_columns) < len(headers) and not any(map(says_ours, methods))
        roles = printed.guesses.roles
        own_rows = frozenset(at for at, role in enumerate(roles) if role is Role.PROPOSED or says_ours(methods[at]))
        self.own = own_columns if self.is_turned else own_rows
        row_facets = [Facet(methods, frozenset() if self.is_turned else own_rows)]
        row_facets += [Facet([row.section for row in table.rows])]
        row_facets += [Facet([row.cells[at].text for row in table.rows]) for at in details]
        column_facets = [
            Facet(
                [levels[-depth] if depth <= len(levels) else "" for levels in headers],
                own_columns if self.is_turned and depth == 1 else frozenset(),
            )
            for depth in range(1, max(map(len, headers), default=0) + 1)
        ]
        rows = Axis(frozenset(row for row, _ in self.at), tuple(row_facets))
        columns = Axis(frozenset(column for _, column in self.at), tuple(column_facets))
        self.methods, self.measures = (columns, rows) if self.is_turned else (rows, columns)
        self.caption = terms_of(read_words(f"{table.caption} {table.method_heading}"))
        self.terms = self.caption.union(*(facet.terms for facet in (*row_facets, *column_facets)))

    def method(self, entry: Entry) -> int:
        return entry.column if self.is_turned else entry.row

    def measure(self, entry: Entry) -> int:
        return entry.row if self.is_turned else entry.column

    def among(self, methods: Iterable[int], measures: Iterable[int]) -> list[Entry]:
        rows, columns = (measures, methods) if self.is_turned else (methods, measures)
        return [entry for row in sorted(rows) for column in sorted(columns) for entry in self.at.get((row, column), ())]

    def shown(self, entry: Entry) -> str:
        return read_cell(self.printed.table.rows[entry.row].cells[entry.column].text).parts[entry.part]

    def method_name(self, entry: Entry) -> str:
        return self._column_name(entry.column) if self.is_turned else self.printed.row_name(entry.row)

    def measure_name(self, entry: Entry) -> str:
        return self.printed.row_name(entry.row) if self.is_turned else self._column_name(entry.column)

    def measure_terms(self, measure: int) -> frozenset[str]:
        return frozenset(term for facet in self.measures.facets for term in name_terms(facet.names[measure]))

    def metrics(self, measure: int) -> frozenset[str]:
        """Those of its name, or else of the caption."""
        return self.measure_terms(measure) & METRICS or self.caption & METRICS

    def _column_name(self, column: int) -> str:
        return self.printed.table.columns[column].name.replace(LEVELS, " ")
