from collections.abc import Callable
from typing import Any

from django.dispatch import receiver
from django.template.loader import render_to_string

from notes.evidence.crosschecks.auditing import catch_up, start_audit
from notes.evidence.crosschecks.claims import Supports
from notes.evidence.crosschecks.quotations import what_the_paper_says
from notes.passes.checklists.models import Checklist
from notes.passes.checklists.signals import checklist_shown, question_shown
from notes.passes.highlights.ledger import Ledger
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.signals import measured_claims_shown
from notes.passes.reading.worksheet import Worksheet
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.papers.signals import file_extracted, paper_opened, papers_merged, source_changed

question_shown.connect(what_the_paper_says)


@receiver(file_extracted)
def audit_when_extracted(file: PaperFile, **kwargs: Any) -> None:
    """`threepass rebuild` extracts every paper again, so it comes this way too."""
    start_audit(file)


@receiver(source_changed)
def audit_with_source(file: PaperFile, awaited: bool, **kwargs: Any) -> None:
    start_audit(file, awaited=awaited)


@receiver(paper_opened)
def audit_when_opened(paper: Paper, **kwargs: Any) -> None:
    catch_up(paper)


@receiver(papers_merged)
def audit_after_merge(kept: Paper, file_came_along: bool, **kwargs: Any) -> None:
    """Its PDF may have got the other's source. One that came along is extracted again."""
    if not file_came_along:
        catch_up(kept, awaited=False)


@receiver(checklist_shown)
def questions_of_a_table(worksheet: Worksheet, checklist: Checklist, **kwargs: Any) -> str | None:
    exhibit = checklist.exhibit
    if exhibit.kind != Exhibit.Kind.TABLE or not exhibit.file_id or exhibit.file_id != worksheet.paper.file_id:
        return None
    return render_to_string("notes/evidence/crosschecks/_in_checklist.html", {"checklist": checklist})


@receiver(measured_claims_shown)
def cells_of_claims(ledger: Ledger, **kwargs: Any) -> Callable[[Highlight], str]:
    supports = Supports(ledger)

    def cells_of(claim: Highlight) -> str:
        context = {"claim": claim, "supports": supports.of(claim), "editable": ledger.folio.editable}
        return render_to_string("notes/evidence/crosschecks/_support.html", context) if context["supports"] else ""

    return cells_of
