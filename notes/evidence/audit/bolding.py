"""Whether a bold number is the best of those that it competes with.

Authors bold the best of a column, of each block, of each row, or simply their own results. Each such reading is tried
on the whole table. If none explains every bold number, the one that fits best says which to ask about.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from notes.evidence.audit.contests import Contest, Reading, Upset, readings
from notes.evidence.audit.model import Finding, Paper, PrintedTable, Result, Rule, Unchecked
from notes.evidence.audit.sheets import Entry, entries_of
from notes.evidence.tables.captions import SENTENCE_BREAK
from notes.evidence.tables.layout import CITATION, CONDITION_MARK
from notes.evidence.tables.meaning import ColumnKind, Role
from notes.passes.method.spread import Direction

BOLD = re.compile(r"\bbold", re.IGNORECASE)
BEST = re.compile(r"\b(?:best|better|highest|lowest|top|strongest|winn\w+)\b", re.IGNORECASE)
# "The best among open models is bold" leaves out rows in a way that the table need not show.
RESTRICTED = re.compile(r"\b(?:among\w*|exclud\w+|except|apart from|other than|non-\w+|gr[ae]y\w*)\b", re.IGNORECASE)
MAX_BEATEN_SHARE = 1 / 3
MAX_BEATEN_SHARE_UNDER_LEGEND = 1 / 2


def check_bolding(paper: Paper) -> Iterator[Result]:
    for printed in paper.tables:
        entries = _rivals_in(printed)
        if not any(entry.cell.bold for entry in entries):
            continue
        fitting, *others = readings(printed, entries)
        if not all(any(contest.upsets for contest in reading) for reading in others):
            continue
        lost = _upset_contests(fitting)
        # Of several bold numbers in one contest, some stand for something else, such as the best single model.
        asked = [contest.upsets[0] for contest in lost if contest.has_one_bold]
        if not asked:
            continue
        if _marks_the_best(printed, entries, [upset for each in lost for upset in each.upsets]):
            yield from (_finding(printed, upset) for upset in asked)
        else:
            sentence = f"Bold type in {printed.name} may mark something other than the best numbers."
            yield Unchecked(printed.label, sentence)


def _rivals_in(printed: PrintedTable) -> list[Entry]:
    """Without ceilings, and results whose note mark or brackets say that they had other conditions."""
    rows, guesses = printed.table.rows, printed.guesses
    scored = [each.kind is ColumnKind.METRIC or each.is_sure for each in guesses.columns]
    apart = [
        (role is Role.ASIDE or CONDITION_MARK.search(row.label.text)) and not any(cell.bold for cell in row.cells)
        for row, role in zip(rows, guesses.roles, strict=True)
    ]
    return [
        entry
        for entry in entries_of(printed)
        if scored[entry.column] and not apart[entry.row]
        if entry.cell.bold or not (CONDITION_MARK.search(entry.cell.text) or entry.cell.text.startswith("("))
    ]


def _upset_contests(reading: Reading) -> list[Contest]:
    """A row that wins again and again and is never bold is shown for reference, and upsets nothing.

    Others may be too, so where it wins, only the rows that are bold somewhere are known to compete.
    """
    bold_rows = {entry.row for contest in reading for entry in contest.entries if entry.cell.bold}
    winners = {at: contest.upsets[0].rival.row for at, contest in enumerate(reading) if contest.upsets}
    wins = Counter(winners.values())
    contests = (
        reading[at]
        if row in bold_rows or wins[row] < 2
        else replace(reading[at], entries=[each for each in reading[at].entries if each.row in bold_rows])
        for at, row in winners.items()
    )
    return [contest for contest in contests if contest.upsets]


def _marks_the_best(printed: PrintedTable, entries: list[Entry], upsets: list[Upset]) -> bool:
    bold, plain = ([entry for entry in entries if entry.cell.bold is kind] for kind in (True, False))
    if legend := " ".join(filter(BOLD.search, SENTENCE_BREAK.split(printed.table.caption))):
        says_best = bool(BEST.search(legend)) and not RESTRICTED.search(legend)
        return says_best and len(upsets) <= max(1, MAX_BEATEN_SHARE_UNDER_LEGEND * len(bold))
    if len(bold) == 1:  # Authors may stress their own result, but not a cited one that is beaten.
        return upsets[0].is_sure and bool(CITATION.search(printed.table.rows[bold[0].row].label.text))
    rows, columns = {entry.row for entry in bold}, {entry.column for entry in bold}
    is_whole = rows.isdisjoint(each.row for each in plain) or columns.isdisjoint(each.column for each in plain)
    return not is_whole and len(upsets) <= max(1, MAX_BEATEN_SHARE * len(bold))


def _finding(printed: PrintedTable, upset: Upset) -> Finding:
    bold, rival = upset.bold, upset.rival
    ours, theirs = bold.values[0], rival.values[0]
    columns = printed.table.columns
    if bold.column == rival.column:
        within, names = columns[bold.column].name, (printed.row_name(bold.row), printed.row_name(rival.row))
    else:
        within, names = printed.row_name(bold.row), (columns[bold.column].name, columns[rival.column].name)
    side = "higher" if upset.direction is Direction.UP else "lower"
    return Finding(
        rule=Rule.BOLD_NOT_BEST,
        key=f"{Rule.BOLD_NOT_BEST}:{printed.label}:{ours}:{theirs}",
        table=printed.label,
        page=printed.page,
        message=f"For {within} in {printed.name}, why is the {bold.cell.text} of {names[0]} bold, "
        f"when the {rival.cell.text} of {names[1]} is {side}?",
        arithmetic=f"{theirs:f} is {abs(ours - theirs):f} {side} than {ours:f}, and {side} "
        f"{'is' if upset.is_sure else 'seems to be'} better.",
        spots=(printed.spot(bold.row, bold.column), printed.spot(rival.row, rival.column)),
    )
