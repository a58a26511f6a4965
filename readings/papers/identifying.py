"""A paper learns which paper it is, from its file or from a service; and may turn out to be one that is here."""

from dataclasses import replace

from rapidfuzz import fuzz

from readings.papers import stages
from readings.papers.catalogue import Catalogue, differ
from readings.papers.merging import merge_papers
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import record_of, save_paper, sort_key, take_details
from readings.pdf import Extraction
from readings.sources.names import family_key
from readings.sources.record import Record, one_line, web_address

ALIKE_TITLES = 70  # of 100


def identify_from_file(paper: Paper, file: PaperFile, extraction: Extraction) -> Paper:
    """Returns the paper that the file belongs to afterwards. The caller has the library's turn."""
    record = Record(
        title=one_line(extraction.title or ""),
        authors=extraction.authors,
        year=extraction.year,
        abstract=one_line(extraction.abstract or ""),
        arxiv_id=extraction.arxiv_id or "",
        doi=(extraction.doi or "").lower(),
    )
    is_upload = not (paper.identified or paper.arxiv_id or paper.doi)
    catalogue = Catalogue(paper.library_id, [record], without=paper)
    paper.become(Paper.State.READY)
    if is_upload:
        holder = catalogue.by_identifier(replace(record, arxiv_id=""))
        if holder and holder.identified and not resembles(record_of(holder), record):
            record = replace(record, doi="")
        if twin := catalogue.find(record) or catalogue.awaiting(record):
            paper.save()
            paper = merge_papers(kept=twin, merged=paper, extracted=True)
            catalogue = Catalogue(paper.library_id, [record], without=paper)
    else:
        # Whoever gave this paper a file did not ask for the file's identifiers: it may be a preprint, or a supplement.
        record = replace(record, arxiv_id="", doi="")
    had_identifier = bool(paper.arxiv_id or paper.doi)
    was_identified = paper.identified
    take_details(paper, catalogue.without_others_identifiers(record, paper), overwrite=False)
    if paper.file_id == file.pk:
        paper.arxiv_version = file.arxiv_version or paper.arxiv_version
    if not paper.code_url and "code_url" not in paper.corrected and extraction.code_links:
        paper.code_url = web_address(extraction.code_links[0]) if len(extraction.code_links[0]) <= 500 else ""
    if (paper.arxiv_id or paper.doi) and not (was_identified and had_identifier):
        stages.to_lookup(paper)
    elif not paper.identified:
        why = extraction.problem or "No title was found in this PDF."
        paper.become(Paper.State.FAILED, f"{why} You can read it all the same.")
    save_paper(paper)
    return paper


def identify_from_service(paper: Paper, record: Record) -> None:
    """Take a lookup's answer, and go on to the PDF. The caller has the library's turn."""
    if paper.identified and paper.file_id and not record.arxiv_id and _was_misprinted(paper, record):
        paper.doi = ""
        paper.become(Paper.State.READY)
        save_paper(paper)
        return
    was_identified, wants_latest = paper.identified, paper.wants_latest
    catalogue = Catalogue(paper.library_id, [record], without=paper)
    twin = catalogue.by_identifier(record) if was_identified else catalogue.find(record)
    overwrite = not (was_identified and (paper.imported or wants_latest))
    take_details(paper, catalogue.without_others_identifiers(record, paper), overwrite=overwrite)
    if record.arxiv_id:
        paper.withdrawn, paper.latest_version = record.withdrawn, record.arxiv_version or paper.arxiv_version or 1
        if not paper.file_id and (wants_latest or not paper.arxiv_version):
            paper.arxiv_version = record.arxiv_version
    paper.become(Paper.State.READY)
    if twin and not differ(twin, replace(record, doi="")):
        paper.save()
        paper = merge_papers(kept=twin, merged=paper)
    if not paper.busy and record.arxiv_id:
        _go_on_to_pdf(paper, wants_latest=wants_latest)
    save_paper(paper)


def resembles(one: Record, other: Record) -> bool:
    shared_authors = set(map(family_key, one.authors)) & set(map(family_key, other.authors))
    return bool(shared_authors) or fuzz.ratio(sort_key(one.title), sort_key(other.title)) >= ALIKE_TITLES


def _was_misprinted(paper: Paper, record: Record) -> bool:
    """Papers are printed with the DOI of their template's sample, or of a work that their first page cites."""
    printed = paper.file and (paper.file.extraction.get("doi") or "").lower() == paper.doi
    return bool(printed) and "doi" not in paper.corrected and not resembles(record_of(paper), record)


def _go_on_to_pdf(paper: Paper, *, wants_latest: bool) -> None:
    if paper.file_id:
        if wants_latest and not paper.files.filter(arxiv_version__gte=paper.latest_version or 0).exists():
            reading = paper.arxiv_version
            paper.arxiv_version = paper.latest_version
            if stages.may_download(paper):
                paper.become(Paper.State.DOWNLOADING)
            else:
                paper.arxiv_version = reading
    elif paper.lacks_version:
        problem = f"There is no such version as v{paper.arxiv_version}: the latest on arXiv is v{paper.latest_version}."
        paper.become(Paper.State.FAILED, problem)
    elif stages.may_download(paper):
        paper.become(Paper.State.DOWNLOADING)
