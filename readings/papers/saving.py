"""What every change to a paper goes through."""

from uuid import UUID

from readings.papers.cite_keys import assign_keys
from readings.papers.models import Paper
from readings.papers.signals import papers_saved
from readings.sources.names import title_key
from readings.sources.people import all_names, combined, continues, credited, whole_names
from readings.sources.record import Record, printable
from readings.teams.models import Library

# What a source may say about a paper, apart from its identifiers.
PLAIN_DETAILS = ("title", "year", "abstract", "venue", "kind", "volume", "issue", "pages", "publisher", "url")
DETAILS = (*PLAIN_DETAILS, "authors", "names", "bibtex_fields")
IDENTIFIERS = ("arxiv_id", "doi")


def take_turn(library_id: UUID) -> None:
    """Until the transaction ends, nobody else changes this library's papers; so a paper loaded after this is fresh."""
    Library.objects.select_for_update(no_key=True).values_list("pk").get(pk=library_id)


def fresh(paper: Paper) -> Paper:
    """Take the library's turn, and load the paper as it is now; after a merge, the one that was kept."""
    take_turn(paper.library_id)
    paper = Paper.objects.get(pk=paper.pk)
    return paper.merged_into or paper


def take_details(paper: Paper, record: Record, *, overwrite: bool) -> None:
    """Fill what is missing, or with `overwrite` all that the record gives. What a reader corrected stays."""
    # Without its fields, nothing says that a thesis is a PhD's.
    if paper.kind == "phdthesis" and "thesis" in record.kind and not (paper.bibtex_fields or "kind" in paper.corrected):
        paper.kind = record.kind
    if not {"authors", "names"} & set(paper.corrected):
        ours, theirs = all_names(paper.names, paper.authors), all_names(record.names, record.authors)
        if paper.imported and not paper.names and continues(record.names.get("author", ()), paper.authors):
            ours = {}
        set_detail(paper, "names", combined(ours, theirs, overwrite=overwrite))
    if "bibtex_fields" not in paper.corrected:
        paper.bibtex_fields = {**record.bibtex_fields, **paper.bibtex_fields}
    for name in (*PLAIN_DETAILS, "categories", *IDENTIFIERS):
        value = getattr(record, name)
        if not _is_known(name, value) or name in paper.corrected:
            continue
        known = paper.identified if name == "title" else _is_known(name, getattr(paper, name))
        if not known or (overwrite and name not in IDENTIFIERS):
            set_detail(paper, name, value)


def set_detail(paper: Paper, name: str, value: object) -> None:
    if isinstance(value, tuple | list):
        value = [printable(item) for item in value]
    elif isinstance(value, str):
        value = printable(value)[: getattr(Paper._meta.get_field(name), "max_length", None)]
    elif name == "year" and isinstance(value, int) and not 0 < value < 10_000:
        value = None
    setattr(paper, name, value)
    if name == "title":
        paper.title_key = sort_key(paper.title)
    elif name == "authors" and paper.names and paper.authors != list(whole_names(credited(paper.names))):
        set_detail(paper, "names", {**paper.names, "author": [{"unsplit": each} for each in paper.authors]})
    elif name == "names" and paper.names:
        names = {role: list(people) for role, people in paper.names.items() if people}
        paper.authors = [printable(each) for each in whole_names(credited(names))]
        says_no_more = names == all_names({}, paper.authors)
        paper.names = {} if says_no_more else names


def sort_key(title: str) -> str:
    return (title_key(title) or title)[:300]


def record_of(paper: Paper) -> Record:
    values = {name: getattr(paper, name) for name in (*DETAILS, *IDENTIFIERS)}
    values |= {"authors": tuple(paper.authors), "categories": tuple(paper.categories)}
    return Record(**values | {"title": paper.title if paper.identified else ""})


def save_paper(paper: Paper) -> None:
    # The key waits for the lookup, which may yet change the author or the year.
    if not paper.cite_key and paper.identified and paper.state not in (Paper.State.FINDING, Paper.State.EXTRACTING):
        assign_keys(paper.library_id, [(paper, "")])
    paper.save()
    papers_saved.send(Paper, papers=[paper])


def _is_known(name: str, value: object) -> bool:
    return bool(value) and (name, value) != ("kind", "misc")
