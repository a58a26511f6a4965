"""The PDF of a merged paper stays in the search, beside the one that the desk shows."""

from dataclasses import replace

from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django_tasks import task

from readings import pdf
from readings.index.actions import put_many
from readings.index.models import Entry, Kind
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import take_turn
from readings.papers.search_index import page_documents
from readings.papers.stored_files import on_disk


def index_other_pdfs(paper: Paper) -> None:
    for file_id in set(_other_pdfs().filter(merged_into=paper).values_list("file_id", flat=True)):
        index_other_pdf.enqueue(str(file_id))


def unindex_other_pdfs(paper: Paper) -> None:
    Entry.objects.filter(paper_id=paper.pk, kind=Kind.PAGE, key__startswith="other-").delete()


@task(priority=-20)
def index_other_pdf(file_id: str) -> None:
    if not (file := PaperFile.objects.filter(pk=file_id).select_related("paper").first()):
        return
    try:
        with on_disk(file) as path:
            texts = pdf.extract(path).page_texts
    except (pdf.UnreadablePdf, OSError):
        return  # It was not in the search before the merge either.
    with transaction.atomic():
        take_turn(file.paper.library_id)
        if _other_pdfs().filter(file=file, merged_into=file.paper).exists():
            url = reverse("papers:pdf", args=[file.pk])
            put_many(
                replace(
                    page,
                    key=f"other-{file.pk}-{page.key}",
                    url=f"{url}#{page.url.partition('#')[2]}",
                    label=f"{page.label}, other PDF",
                )
                for page in page_documents(file.paper, texts)
            )


def _other_pdfs() -> QuerySet[Paper]:
    return Paper.objects.filter(merged_into__isnull=False, file__isnull=False).exclude(file=F("merged_into__file"))
