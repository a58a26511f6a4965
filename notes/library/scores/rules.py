"""The two rules of the audit that need other papers. They keep quiet wherever something else may explain a gap."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from notes.evidence.audit.model import Finding, Rule
from notes.evidence.tables.meaning import Role
from notes.library.scores import conditions, names
from notes.library.scores.joining import Answers, Board, Report, join
from notes.library.scores.series import Entry, Series, Source
from notes.passes.method.spread import show

# The authors ran the baselines themselves, or hold something equal that other papers need not.
RERUN = re.compile(
    r"re-?(?:implement|impl\b|produc|r[au]n|train|evaluat)|replicat|\bour (?:own )?(?:impl|run|test|evaluat|internal)|"
    r"\bwe (?:ran|run|trained|train)\b|(?:run|trained|implemented|measured) by us|from scratch|subset|\bfolds?\b|"
    r"\b(?:same|identical|equal|comparable|similar|matched|fixed|limited)\b",
    re.IGNORECASE,
)
NO_COMPARISON = re.compile(rf"{conditions.ABLATION.pattern}|lightweight|mobile|real-time|budget", re.IGNORECASE)
NO_RIVAL = re.compile(r"human|oracle|upper.bound|ceiling|expert|ground.truth|teacher", re.IGNORECASE)
LARGE = re.compile(r"(?i:large|huge|giant|\bbig\b|\bx+l\b)|-[LHG]\b")
# Sizes within these ratios count as the same model, and as the same class of model.
SAME_SIZE, SAME_CLASS = Decimal("1.1"), Decimal("1.5")
# A number this many times another is of another setting, or in another unit.
OTHER_LEAGUE = Decimal("1.5")
MONTHS_TO_BE_KNOWN = 4

# By a row's citation: the ID of the paper that it leads to, or "" if the library lacks that work.
Cited = Mapping[str, str]


@dataclass(frozen=True)
class _Gap:
    rule: Rule
    here: Report
    there: Report


def across_papers(own: Sequence[Series], others: Sequence[Series], cited: Cited, answers: Answers) -> list[Finding]:
    """The findings on one paper's series. What holds for several columns of a table is said once."""
    ids = {series.source.id for series in own}
    alike = defaultdict(list)
    for board in join([*own, *others], answers):
        ours = [series for series in board.series if series.source.id in ids]
        for series in ours if board.direction and len(board.papers) > 1 else ():
            table = _Table(series, ours, board, cited)
            for gap in (*table.understated(), *table.left_out()):
                about = gap.here if gap.rule is Rule.BASELINE_DIFFERS else gap.there
                alike[
                    gap.rule, series.origin.name, about.entry.known_by or about.series.source.id + about.entry.name
                ].append(gap)
    return [_finding(gaps) for gaps in alike.values()]


@dataclass
class _Table:
    """One series of the paper, among all `ours` on its board."""

    series: Series
    ours: list[Series]
    board: Board
    cited: Cited

    @cached_property
    def sign(self) -> int:
        return self.board.direction.sign if self.board.direction else 0

    @cached_property
    def reports(self) -> list[Report]:
        return self.board.reports_of(self.series)

    @cached_property
    def baselines(self) -> list[Report]:
        return [each for each in self.reports if _is_rival(each.entry) and not each.entry.is_own]

    @cached_property
    def elsewhere(self) -> dict[str, list[Report]]:
        """By paper."""
        found: defaultdict[str, list[Report]] = defaultdict(list)
        for series in self.board.series:
            if series.source.id != self.series.source.id:
                found[series.source.id] += self.board.reports_of(series)
        return found

    def understated(self) -> Iterator[_Gap]:
        if RERUN.search(self.series.origin.caption):
            return
        for here in self.baselines:
            if here.entry.marks or RERUN.search(here.entry.label) or not (theirs := self._own_paper(here.entry)):
                continue
            claims = self._claims(here.entry, theirs)
            # A paper may give its method several numbers, and a later one may take any of them.
            there = min(claims, key=lambda claim: self.sign * claim.value, default=None)
            if there is None or there.entry.marks or not self._is_ahead(there, here):
                continue
            is_another_run = any(here.agrees_with(each) for each in theirs if _are_kin(each.entry, there.entry))
            if not (is_another_run or _differ_in_size(here.entry, there.entry) or self._is_unlike(theirs, here)):
                yield _Gap(Rule.BASELINE_DIFFERS, here, there)

    def left_out(self) -> Iterator[_Gap]:
        caption = self.series.origin.caption
        if not self.baselines or not self._is_comparison or RERUN.search(caption) or NO_COMPARISON.search(caption):
            return
        best = max(self.baselines, key=lambda each: self.sign * each.value)
        stronger = [
            there
            for theirs in self.elsewhere.values()
            if self._is_earlier(theirs[0].series.source) and not self._is_unlike(theirs)
            for there in theirs
            if self._is_ahead(there, best) and self._could_stand_here(there) and not self._is_listed(there)
        ]
        if stronger:
            there = max(stronger, key=lambda each: (self.sign * each.value, each.entry.is_own))
            yield _Gap(Rule.STRONGER_BASELINE, best, there)

    @property
    def _is_comparison(self) -> bool:
        """It sets the paper's method against others', and it is known which is which."""
        has_own = any(each.entry.is_own for each in self.reports)
        return any(each.entry.citation or (has_own and each.entry.key) for each in self.baselines)

    def _key(self, entry: Entry) -> str:
        return self.board.answers.methods.leader(entry.known_by)

    def _own_paper(self, entry: Entry) -> list[Report]:
        """What it reports here. It is the one that the row cites, else the only one that calls that method its own."""
        if entry.citation in self.cited:
            return self.elsewhere.get(self.cited[entry.citation], [])
        claiming = [
            theirs
            for theirs in self.elsewhere.values()
            if entry.key and any(each.entry.is_own and self._key(each.entry) == self._key(entry) for each in theirs)
        ]
        if len(claiming) != 1:
            return []
        year, ours = claiming[0][0].series.source.year, self.series.source.year
        is_another = year and ((ours and year > ours) or (entry.cited_year and abs(entry.cited_year - year) > 1))
        return [] if is_another else claiming[0]

    def _claims(self, entry: Entry, theirs: list[Report]) -> list[Report]:
        if entry.key and (named := [each for each in theirs if self._key(each.entry) == self._key(entry)]):
            return named
        # "Wu et al. [3]" is what that paper calls "Ours", if it has only the one.
        own = [each for each in theirs if each.entry.is_own]
        is_unnamed = re.fullmatch(r"\S+ (?:et al\.?|(?:and|&) \S+)", entry.name) or all(
            names.OURS.fullmatch(each.entry.name) for each in own
        )
        is_alone = len({each.entry.label for each in own}) == 1 and own[0].entry.conditions == entry.conditions
        rows = sum(each.entry.citation == entry.citation for each in self.reports)
        return own if is_unnamed and is_alone and rows == 1 and not conditions.in_words(entry.name) else []

    def _is_ahead(self, there: Report, here: Report) -> bool:
        """By more than rounding and than either spread, but not as if it were another task."""
        spreads = [each.score.spread for each in (here, there) if each.score.spread]
        low, high = sorted((abs(here.value), abs(there.value)))
        gap = self.sign * (there.value - here.value)
        return gap > max(here.step, there.step, *spreads) and high <= low * OTHER_LEAGUE

    def _is_unlike(self, theirs: list[Report], apart_from: Report | None = None) -> bool:
        """The two papers share methods and agree on none, so they do not measure alike."""
        pairs = [
            (here, there)
            for here in self.reports
            if here.entry.key and here is not apart_from
            for there in theirs
            if self._key(there.entry) == self._key(here.entry)
        ]
        return bool(pairs) and not any(here.agrees_with(there) for here, there in pairs)

    def _is_earlier(self, other: Source) -> bool:
        """Early enough to be known."""
        source = self.series.source
        if other.id in self.cited.values():
            return True
        ours, theirs = (re.match(r"(\d\d)(\d\d)\.", each.arxiv_id) for each in (source, other))
        if ours and theirs:
            return (int(ours[1]) - int(theirs[1])) * 12 + int(ours[2]) - int(theirs[2]) >= MONTHS_TO_BE_KNOWN
        return bool(source.year and other.year and other.year < source.year)

    def _could_stand_here(self, there: Report) -> bool:
        """It is a method by name, run as some baseline here is, and of their size."""
        entry, rows = there.entry, [each.entry for each in self.reports]
        is_named = entry.key or (entry.is_own and names.OURS.fullmatch(entry.name))
        if not (is_named and _is_rival(entry)) or entry.marks or NO_COMPARISON.search(there.series.origin.caption):
            return False
        if not any(_setting(there) == _setting(each) for each in self.baselines):
            return False
        if sizes := [row.size for row in rows if row.size]:
            return bool(entry.size and entry.size <= max(sizes) * SAME_CLASS)
        is_large = LARGE.search(entry.name) or conditions.size_of(entry.name, None, "")
        return not is_large or any(LARGE.search(row.name) for row in rows)

    def _is_listed(self, there: Report) -> bool:
        """The paper has that method, another size of it, or its number under another name."""
        reports = [report for series in self.ours for report in self.board.reports_of(series)]
        rows = [*((each.entry.name, each.entry.citation) for each in reports), *self.series.absent]
        family = names.family(there.entry.titled or there.entry.name)
        if there.entry.known_by and any(family in map(names.family, re.split(r"[\s+(]+", name)) for name, _ in rows):
            return True
        if not there.entry.citation and any(self.cited.get(each) == there.series.source.id for _, each in rows):
            return True
        key = self._key(there.entry)
        others = (each for each in reports if not each.entry.is_own)
        return any(each.agrees_with(there) or (key and self._key(each.entry) == key) for each in others)


def _is_rival(entry: Entry) -> bool:
    return entry.role not in (Role.ABLATION, Role.ASIDE) and not NO_RIVAL.search(entry.name)


def _are_kin(one: Entry, other: Entry) -> bool:
    return (one.is_own and other.is_own) or names.family(one.name) == names.family(other.name)


def _differ_in_size(one: Entry, other: Entry) -> bool:
    return bool(one.size and other.size and max(one.size, other.size) > min(one.size, other.size) * SAME_SIZE)


def _setting(report: Report) -> set[str]:
    return {*report.entry.conditions, *conditions.in_words(report.entry.name)}


def _finding(gaps: list[_Gap]) -> Finding:
    rule, here, there = gaps[0].rule, gaps[0].here, gaps[0].there
    origin, title, paper = here.series.origin, here.series.title, there.series.source.name
    ours, theirs = (show(each.entry.score.value) for each in (here, there))
    if rule is Rule.BASELINE_DIFFERS:
        message = (
            f"{origin.name} gives {here.entry.label} {ours} for {title}, and its own paper, {paper}, reports {theirs}. "
            "Was it run in another way?"
        )
    else:
        method = there.entry.label if there.entry.key else there.entry.titled or "its own method"
        message = (
            f"For {title}, {paper} reports {theirs} for {method}, which is better than any baseline in {origin.name}. "
            "Is there a reason to leave it out?"
        )
    sums = "; ".join(f"{_subtraction(gap)}{f' ({gap.here.series.title})' if gaps[1:] else ''}" for gap in gaps)
    spots = (
        # A grid that was pasted has no place in the PDF.
        replace(here.series.spot_of(here.entry), url="" if origin.page else here.url),
        replace(there.series.spot_of(there.entry), name=there.series.place, table="", url=there.url),
    )
    key = f"{rule}:{origin.label or origin.name}:{here.entry.score.value}:{there.entry.score.value}"
    return Finding(rule, key, origin.label, spots[0].page, message, sums, spots)


def _subtraction(gap: _Gap) -> str:
    low, high = sorted((gap.here.value, gap.there.value))
    return f"{show(high)} − {show(low)} = {show(high - low)}"
