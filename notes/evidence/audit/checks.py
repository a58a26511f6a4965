"""Runs every check on a paper."""

from collections.abc import Callable, Iterable

from notes.evidence.audit.averages import check_averages
from notes.evidence.audit.bolding import check_bolding
from notes.evidence.audit.model import Audit, Finding, Match, Paper, Quote, Result, Unchecked, failure
from notes.evidence.audit.prose import check_text
from notes.evidence.audit.quotes import quotes

Check = Callable[[Paper], Iterable[Result]]

CHECKS: dict[str, Check] = {
    "The numbers in the text": check_text,
    "The bold numbers": check_bolding,
    "The averages": check_averages,
    "The paper’s words on its experiments": quotes,
}


def check(paper: Paper, unread: Iterable[Unchecked] = ()) -> Audit:
    results = [*unread, *(result for name, each in CHECKS.items() for result in _run(name, each, paper))]
    return Audit(
        tables=paper.tables,
        findings=tuple(each for each in results if isinstance(each, Finding)),
        matches=tuple(each for each in results if isinstance(each, Match)),
        unchecked=tuple(each for each in results if isinstance(each, Unchecked)),
        quotes=tuple(each for each in results if isinstance(each, Quote)),
    )


def _run(name: str, each: Check, paper: Paper) -> list[Result]:
    """Papers are too varied to foresee, and one check's failure must not cost the tables and the other checks."""
    try:
        return list(each(paper))
    except Exception as error:
        return [failure(name, error)]
