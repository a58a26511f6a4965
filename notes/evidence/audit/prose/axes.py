"""Which of a table's rows or columns some words name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from notes.evidence.audit.prose.terms import METRICS, OURS, SPLITS, WITHOUT, Scope, name_terms

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass(frozen=True)
class Named:
    """Some rows or columns, and the terms that picked them. It `is_whole` if a name was given in full.

    They were picked `by_name`, or only by a heading or a setting. It `is_torn` if the words name a line that is not
    there, such as a method with a backbone that it has no row for. It `is_several` if they give two names.
    """

    lines: frozenset[int]
    terms: frozenset[str] = frozenset()
    is_whole: bool = False
    by_name: bool = False
    is_torn: bool = False
    is_several: bool = False

    def narrowed(self, lines: frozenset[int], by: "Named", *, by_name: bool) -> "Named":
        is_several = len(lines) > 1 and (self.is_several or (by_name and by.is_several and by.is_whole))
        is_whole = self.is_whole or by.is_whole
        return Named(lines, self.terms | by.terms, is_whole, self.by_name or by_name, self.is_torn, is_several)


@dataclass(eq=False)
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

    @cached_property
    def _shared(self) -> frozenset[str]:
        """What all names have, and a sentence therefore need not repeat."""
        return frozenset(term for term, lines in self._lines_with.items() if len(lines) == len(self.names))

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
            if core and hit.issuperset(set(core) - self._shared or core):
                whole.add(line)
            elif not (OURS in said and line in self.own) and not _is_telling(hit, terms):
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
        return Named(frozenset(lines), frozenset().union(*best), is_whole=lines <= whole, is_several=len(best) > 1)


@dataclass(frozen=True)
class Axis:
    """The rows or the columns of a table."""

    lines: frozenset[int]
    facets: tuple[Facet, ...]

    @classmethod
    def of(cls, lines: Iterable[int], names: Sequence[Sequence[str]], own: frozenset[int] = frozenset()) -> Self:
        facets = [Facet(each, frozenset() if at else own) for at, each in enumerate(names) if not at or any(each)]
        return cls(frozenset(lines), tuple(facets))

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset().union(*(facet.terms for facet in self.facets))

    def terms_at(self, line: int) -> frozenset[str]:
        return frozenset(term for facet in self.facets for term in name_terms(facet.names[line]))

    def setting(self, line: int) -> tuple[str, ...]:
        """What a line has besides its name."""
        return tuple(facet.names[line] for facet in self.facets[1:])

    def named_by(self, scopes: Iterable[Scope], within: Named | None = None) -> Named:
        """The nearest words that give a whole name settle its facet. Later words only choose among what is left."""
        found, unsettled = within or Named(self.lines), list(self.facets)
        possible = found.lines
        for scope in scopes:
            named = [(facet, each) for facet in unsettled if (each := facet.named_by(scope))]
            for facet, each in sorted(named, key=lambda pair: not pair[1].is_whole):
                if lines := found.lines & each.lines:
                    found = found.narrowed(lines, each, by_name=facet is self.facets[0])
                elif each.is_whole and not facet.terms & found.terms and each.lines & possible:
                    found = replace(found, is_torn=True)
                if each.is_whole:
                    unsettled.remove(facet)
        return found


def _is_telling(hit: frozenset[str], terms: Sequence[str]) -> bool:
    """Part of a name stands for it if that is its first word, a metric or a split, or half of it."""
    if not any(len(term) > 1 and not term.isdigit() for term in hit):
        return False
    return terms[0] in hit or bool(hit & (METRICS | SPLITS)) or 2 * len(hit) >= len(set(terms))
