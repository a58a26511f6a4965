"""The LaTeX sources of an exported paper. A PDF that has a source here keeps it."""

from collections.abc import Callable

from notes.exchange.exports import schema
from notes.exchange.imports.json_export.identities import Identities
from notes.exchange.imports.json_export.recognising import Record
from notes.exchange.imports.json_export.shapes import build
from notes.exchange.imports.json_export.streaming import decoded
from readings.latex import MAX_BYTES
from readings.papers.intake.storage import store_source
from readings.papers.models import LatexSource, Paper, PaperFile
from readings.site.refusals import Refused


def store_sources(
    record: Record, complain: Callable[[str], None], *, files_are_here: bool
) -> list[tuple[Record, LatexSource]]:
    """Call it outside a transaction. A source is not read until its paper is opened."""
    sources = []
    for row in record.get(schema.SOURCES.name, ()):
        source = build(LatexSource, schema.SOURCES.fields, row)
        if "content" in row:
            try:
                with decoded(row["content"], most_bytes=MAX_BYTES) as content:
                    source.sha256, source.size = store_source(content, checked=False)
            except Refused as refusal:
                complain(f"One of its LaTeX sources is left out. {refusal}")
                continue
        elif not files_are_here:
            continue
        sources.append((row, source))
    return sources


def add_sources(paper: Paper, sources: list[tuple[Record, LatexSource]], identities: Identities) -> None:
    for row, source in sources:
        if not (file_id := identities.here(PaperFile, row.get("file"))):
            continue
        present = LatexSource.objects.filter(file=file_id, file__paper=paper)
        present.filter(sha256="").delete()
        if paper.files.filter(pk=file_id, source=None).exists():
            identities.allot(LatexSource, [row], paper.pk)
            source.pk, source.file_id = identities.here(LatexSource, row["id"]), file_id
            source.save(force_insert=True)
