"""What the paper itself says, beside each question of a table's checklist."""

import re
from collections.abc import Iterable
from typing import Any

from django.template.loader import render_to_string

from notes.evidence.audit.model import Quote
from notes.evidence.crosschecks.queries import audit_of
from notes.passes.checklists.models import Checklist
from readings.papers.models import Exhibit

SHOWN, MOST = 2, 12
ALIKE = 0.8


def what_the_paper_says(checklist: Checklist, question: str, **kwargs: Any) -> str | None:
    if checklist.kind != Checklist.Kind.TABLE:
        return None
    label = checklist.exhibit.label if checklist.exhibit.kind == Exhibit.Kind.TABLE else ""
    shown, folded = choose(_quotes(checklist), question, label)
    if not (shown or folded):
        return None
    context = {"id": f"says-{checklist.pk}-{question}", "shown": shown, "folded": folded}
    return render_to_string("notes/evidence/crosschecks/_quotations.html", context)


def choose(quotes: Iterable[Quote], question: str, table: str) -> tuple[list[Quote], list[Quote]]:
    """Those to show, and those to fold. What is said of this table comes first, and then what is said of none.

    What is said of another table could mislead, so it is folded. An ablation, though, is usually another table.
    """

    def distance(quote: Quote) -> int:
        return 0 if table in quote.tables else 2 if quote.tables and question != "ablation" else 1

    fitting = (each for each in quotes if each.question == question and (table in each.tables or not each.confined))
    ranked: list[Quote] = []
    for quote in sorted(fitting, key=distance):
        if len(ranked) < MOST and not any(_repeats(quote, earlier) for earlier in ranked):
            ranked.append(quote)
    shown = [each for each in ranked[:SHOWN] if distance(each) <= 1]
    return shown, ranked[len(shown) :]


def _repeats(quote: Quote, earlier: Quote) -> bool:
    """Other numbers make it another statement."""
    words, others = (set(re.findall(r"\w+", each.spot.words.lower())) for each in (quote, earlier))
    return len(words & others) >= ALIKE * len(words) and not any(map(str.isdigit, words - others))


def _quotes(checklist: Checklist) -> tuple[Quote, ...]:
    """Called for each question, so they are kept on the checklist."""
    kept = vars(checklist)
    if "paper_says" not in kept:
        kept["paper_says"] = audit_of(checklist.reading.paper.file_id, "quotes")
    return kept["paper_says"].quotes if kept["paper_says"] else ()
