from typing import Any

from django.dispatch import receiver

from notes.evidence.crosschecks.auditing import catch_up, start_audit
from readings.papers.models import Paper, PaperFile
from readings.papers.signals import file_extracted, paper_opened, papers_merged, source_changed


@receiver(file_extracted)
def audit_when_extracted(file: PaperFile, **kwargs: Any) -> None:
    """`threepass rebuild` extracts every paper again, so it comes this way too."""
    start_audit(file)


@receiver(source_changed)
def audit_with_source(file: PaperFile, awaited: bool, **kwargs: Any) -> None:
    if file.extraction:
        start_audit(file, awaited=awaited)


@receiver(paper_opened)
def audit_when_opened(paper: Paper, **kwargs: Any) -> None:
    catch_up(paper)


@receiver(papers_merged)
def audit_after_merge(kept: Paper, file_came_along: bool, **kwargs: Any) -> None:
    """Its PDF may have got the other's source. One that came along is extracted again."""
    if not file_came_along:
        catch_up(kept, awaited=False)
