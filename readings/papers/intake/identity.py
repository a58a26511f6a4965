"""A paper learns which paper it is, from its file or from a service; and may turn out to be one that is here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from readings.index.models import Entry, Kind
from readings.papers import states
from readings.papers.catalogue import Catalogue
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import record_of, save_paper, set_detail, sort_key, take_details
from readings.papers.signals import title_changing
from readings.pdf import Extraction
from readings.sources.likeness import MAY_SHARE_A_DOI, VOLUMES, authors_differ, bears_title, is_same_work, same_title
from readings.sources.record import Record, one_line, web_address


def printed_record(extraction: Mapping[str, Any]) -> Record:
    title, abstract, arxiv_id, doi = (
        one_line(extraction.get(name) or "") for name in ("title", "abstract", "arxiv_id", "doi")
    )
    authors = tuple(map(one_line, extraction.get("authors", ())))
    return Record(
        title=title, authors=authors, year=extraction.get("year"), abstract=abstract, arxiv_id=arxiv_id, doi=doi.lower()
    )


def records_of(paper: Paper) -> list[Record]:
    """All that a paper goes by: its details, those of papers merged into it, and the title that its PDF prints."""
    own = record_of(paper)
    others = [record_of(merged) for merged in Paper.objects.filter(merged_into=paper)]
    if paper.file:
        others.append(replace(printed_record(paper.file.extraction), arxiv_id="", doi=""))
    # What a record does not say must not pass for agreement.
    told = ("title", "authors", "arxiv_id", "doi")
    return [own, *(replace(one, **{name: getattr(one, name) or getattr(own, name) for name in told}) for one in others)]


def identify_from_file(paper: Paper, file: PaperFile, extraction: Extraction) -> Paper:
    """Returns the paper that the file belongs to afterwards. The caller has the library's turn."""
    record = printed_record(file.extraction)
    is_upload = not (paper.identified or paper.arxiv_id or paper.doi)
    catalogue = Catalogue(paper.library_id, [record], without=paper)
    paper.become(Paper.State.READY)
    if is_upload:
        unmerged = Paper.objects.filter(library_id=paper.library_id, merged_into=None)
        holders = list(unmerged.filter(doi=record.doi).order_by("added_at")) if record.doi else []
        fitting = [holder for holder in holders if _is(holder, record, extraction.page_texts)]
        # An article's DOI on another paper's first page is a citation, or was left in a template.
        is_anothers = not fitting and any(holder.kind not in MAY_SHARE_A_DOI for holder in holders)
        if is_anothers or (fitting[1:] and not record.title):
            record, fitting = replace(record, doi=""), []
        by_title = catalogue.find(replace(record, doi=""))
        candidates = (catalogue.find(record), *fitting, by_title, catalogue.awaiting(record))
        if twin := next((one for one in candidates if one and _is(one, record, extraction.page_texts)), None):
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
    if not paper.code_url and "code_url" not in paper.corrected:
        paper.code_url = _printed_code_url(file.extraction)
    if (paper.arxiv_id or paper.doi) and not (was_identified and had_identifier):
        states.to_lookup(paper)
    elif not paper.identified:
        why = extraction.problem or "No title was found in this PDF."
        paper.become(Paper.State.FAILED, why if file.damaged else f"{why} You can read it all the same.")
    save_paper(paper)
    return paper


def follow_new_extraction(paper: Paper, earlier: Mapping[str, Any], extraction: Mapping[str, Any]) -> None:
    """Details that only an earlier reading of the same PDF gave are replaced. The caller has the library's turn."""
    own, old, new = record_of(paper), printed_record(earlier), printed_record(extraction)
    # A DOI's agency says what kind of work it is, which a PDF never does.
    has_better_source = paper.imported or paper.latest_version or (paper.doi and paper.kind != "misc")
    names = () if has_better_source or not new.title else ("title", "authors", "year", "abstract")
    values = {name: (getattr(own, name), getattr(old, name), getattr(new, name)) for name in names}
    values["code_url"] = paper.code_url, _printed_code_url(earlier), _printed_code_url(extraction)
    changes = {name: now for name, (held, was, now) in values.items() if held == was != now}
    changes = {name: value for name, value in changes.items() if name not in paper.corrected}
    if "title" in changes and not paper.identified and paper.state == Paper.State.FAILED:
        paper.become(Paper.State.READY)
    for name, value in changes.items():
        set_detail(paper, name, value)
    if changes:
        save_paper(paper)


def _printed_code_url(extraction: Mapping[str, Any]) -> str:
    link = next(iter(extraction.get("code_links", ())), "")
    return web_address(link) if len(link) <= 500 else ""


def identify_from_service(paper: Paper, record: Record) -> None:
    """Take a lookup's answer, and go on to the PDF. The caller has the library's turn."""
    if paper.identified and paper.doi and not record.arxiv_id and _is_another_work(paper, record):
        _keep_own_details(paper, record)
        return
    was_identified, wants_latest = paper.identified, paper.wants_latest
    catalogue = Catalogue(paper.library_id, [record], without=paper)
    twin = catalogue.by_identifier(record) if was_identified else catalogue.find(record)
    overwrite = not (was_identified and (paper.imported or wants_latest))
    if was_identified and record.arxiv_id:
        _note_new_title(paper, record)
    take_details(paper, catalogue.without_others_identifiers(record, paper), overwrite=overwrite)
    if record.arxiv_id:
        paper.withdrawn, paper.latest_version = record.withdrawn, record.arxiv_version or paper.arxiv_version or 1
        if not paper.file_id and (wants_latest or not paper.arxiv_version):
            paper.arxiv_version = record.arxiv_version
    paper.become(Paper.State.READY)
    if twin and _is(twin, replace(record_of(paper), arxiv_id=record.arxiv_id, doi=record.doi)):
        paper.save()
        paper = merge_papers(kept=twin, merged=paper)
    if not paper.busy and record.arxiv_id:
        _go_on_to_pdf(paper, wants_latest=wants_latest)
    save_paper(paper)


def _is(paper: Paper, record: Record, pages: Sequence[str] = ()) -> bool:
    return any(is_same_work(known, record, pages) for known in records_of(paper))


def _is_another_work(paper: Paper, record: Record) -> bool:
    """Whether the record of the paper's DOI describes something else, such as the book that it is a chapter of."""
    own = record_of(paper)
    if "doi" in paper.corrected and not (record.kind in VOLUMES and own.authors):
        return False  # A reader gave the DOI, to have the details put right.
    if record.kind in VOLUMES:
        # A chapter's first page prints its book's title too.
        return not any(same_title(record.title, known.title) for known in records_of(paper))
    first_page = Entry.objects.filter(paper_id=paper.pk, kind=Kind.PAGE, label="Page 1").values_list("body", flat=True)
    pages = list(first_page)
    has_title = any(bears_title(record, known, pages) for known in records_of(paper))
    has_others = authors_differ(record, own, " ".join(pages))
    if paper.imported or _prints_its_doi(paper):
        return not has_title or has_others
    return not has_title and has_others  # A reference's title is often misread.


def _keep_own_details(paper: Paper, record: Record) -> None:
    """A chapter keeps its book's DOI. Whoever asked for the lookup is told why it gave nothing."""
    printed = _prints_its_doi(paper) and "doi" not in paper.corrected
    if printed and record.kind not in VOLUMES:
        paper.doi = ""  # Papers print the DOI of their template's sample, or of a work that their first page cites.
    if printed:
        paper.become(Paper.State.READY)
    else:
        paper.become(Paper.State.FAILED, f"Its DOI is that of “{record.title}”, so no details were taken from it.")
    save_paper(paper)


def _prints_its_doi(paper: Paper) -> bool:
    return bool(paper.file and not paper.imported and printed_record(paper.file.extraction).doi == paper.doi)


def _note_new_title(paper: Paper, record: Record) -> None:
    """A newer version's title is taken, unless the paper has its own from a reader or a bibliography."""
    if paper.latest_version or paper.wants_latest:
        known, changed = paper.latest_version or paper.arxiv_version or 1, sort_key(record.title) != paper.title_key
    else:
        # So far it is known from a PDF, whose title was probably read right if its first author was.
        known = paper.arxiv_version or record.arxiv_version or 1
        same_author = record_of(paper).first_author_key == record.first_author_key
        changed = same_author and not same_title(record.title, paper.title)
    if (record.arxiv_version or 0) <= known:
        return
    if not changed:
        paper.latest_title = paper.latest_title and paper.title
        return
    paper.latest_title, paper.former_title = record.title, paper.title
    title_changing.send(Paper, paper=paper)
    if not paper.imported:
        take_details(paper, Record(title=record.title), overwrite=True)


def _go_on_to_pdf(paper: Paper, *, wants_latest: bool) -> None:
    if paper.file_id:
        if wants_latest and not paper.files.filter(doubt="", arxiv_version__gte=paper.latest_version or 0).exists():
            reading = paper.arxiv_version
            paper.arxiv_version = paper.latest_version
            if states.may_download(paper):
                paper.become(Paper.State.DOWNLOADING)
            else:
                paper.arxiv_version = reading
    elif paper.lacks_version:
        problem = f"There is no such version as v{paper.arxiv_version}: the latest on arXiv is v{paper.latest_version}."
        paper.become(Paper.State.FAILED, problem)
    elif states.may_download(paper):
        paper.become(Paper.State.DOWNLOADING)
