"""Runs every check on a paper."""

from collections.abc import Callable, Iterable

from notes.evidence.audit.averages import check_averages
from notes.evidence.audit.bolding import check_bolding
from notes.evidence.audit.model import Audit, Finding, Match, Paper, Quote, Result, Unchecked
from notes.evidence.audit.prose import check_text
from notes.evidence.audit.quotes import quotes

CHECKS: tuple[Callable[[Paper], Iterable[Result]], ...] = (check_text, check_bolding, check_averages, quotes)


def check(paper: Paper, unread: Iterable[Unchecked] = ()) -> Audit:
    results = [*unread, *(result for each in CHECKS for result in each(paper))]
    return Audit(
        tables=paper.tables,
        findings=tuple(each for each in results if isinstance(each, Finding)),
        matches=tuple(each for each in results if isinstance(each, Match)),
        unchecked=tuple(each for each in results if isinstance(each, Unchecked)),
        quotes=tuple(each for each in results if isinstance(each, Quote)),
    )
