"""Takes a merge back. Each paper gets what it had; what readers wrote since stays where they wrote it.

The journal puts the rows back. It cannot know what jobs did afterwards on the strength of the merge.
"""

from datetime import datetime

from readings.papers import states
from readings.papers.cite_keys import keep_keys
from readings.papers.merging import journal
from readings.papers.merging.belongings import is_used, own_file
from readings.papers.merging.journal import Change, Image
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.papers.saving import save_paper
from readings.papers.search_index import unindex
from readings.papers.signals import papers_parted
from readings.site.refusals import Refused

# These do not simply get their old values.
NO_DETAILS = frozenset(
    {"cite_key", "other_keys", "corrected", "file_id", "state", "problem", "attempts", "due_at", "wants_latest"}
)
GOES_WITH = {
    "title_key": "title",
    "latest_title": "title",
    "former_title": "title",
    "names": "authors",
    **dict.fromkeys(("arxiv_version", "latest_version", "withdrawn"), "arxiv_id"),
}


def take_back(*, kept: Paper, merged: Paper | None, changes: list[Change], at: datetime, by_jobs: bool) -> None:
    """`merged` is None where the paper only took another's details. With `by_jobs`, jobs went on to fill those in.

    The caller has the library's turn, and has taken back all later merges of the kept paper.
    """
    own = next(change for change in changes if change["pk"] == str(kept.pk))
    before, after = own["before"], own["after"] or {}
    files, arxiv_id = list(kept.files.all()), kept.arxiv_id
    rewritten = _restore_details(kept, before, after, by_jobs=by_jobs or after["state"] == Paper.State.EXTRACTING)
    if merged:
        _part_keys(kept, merged, before, chosen="cite_key" in rewritten)
    kept.save()
    journal.revert(change for change in changes if change is not own)
    if merged:
        merged.refresh_from_db()
        if merged.merged_into_id:
            raise Refused(f"Another paper has the arXiv ID {merged.arxiv_id}. Change that first, under “Edit details”.")
    staying = set(kept.files.all())
    if arxiv_id != kept.arxiv_id:
        for file in kept.files.filter(added_at__gt=at, arxiv_version__isnull=False):
            _follow_arxiv_id(file, arxiv_id, merged)
            staying.remove(file)
    gone = [file for file in files if file not in staying]
    if any(file.pk == kept.file_id for file in gone):
        _go_back_to_file(kept, next((file for file in staying if str(file.pk) == before["file_id"]), None))
    elif arxiv_id != kept.arxiv_id and kept.due_at:
        kept.become(Paper.State.READY)
    _part_exhibits(kept, merged, gone)
    papers = [kept, *filter(None, [merged])]
    for paper in papers:
        _set_stage(paper)
        save_paper(paper)
    papers_parted.send(Paper, papers=papers, files=gone, changes=changes)


def _restore_details(paper: Paper, before: Image, after: Image, *, by_jobs: bool) -> set[str]:
    """Returns the details that a reader has corrected since."""
    now = journal.image_of(paper)
    rewritten = {name for name in paper.corrected if now.get(name) != after.get(name)}
    for name, value in journal.values_of(Paper, before).items():
        leader = GOES_WITH.get(name, name)
        if name in NO_DETAILS or leader in rewritten:
            continue
        as_merged = now[leader] == after[leader] and (now[name] == after[name] or before[leader] != after[leader])
        if as_merged or (by_jobs and name != "trashed_at"):
            setattr(paper, name, value)
    brought = {*after["corrected"]} - {*before["corrected"]} - rewritten
    paper.corrected = [name for name in paper.corrected if name not in brought]
    return rewritten


def _part_keys(kept: Paper, merged: Paper, before: Image, *, chosen: bool) -> None:
    """`chosen` says that a reader has since picked the kept paper's key, perhaps from the other's."""
    ours = {key.lower() for key in (before["cite_key"], *before["other_keys"].split(), kept.cite_key * chosen)}
    theirs = {key.lower() for key in merged.cite_keys} - ours
    for paper, given_up in ((kept, theirs), (merged, ours)):
        keys = [key for key in paper.cite_keys if key.lower() not in given_up]
        paper.cite_key = paper.other_keys = ""
        keep_keys(paper, keys)
    merged.save(update_fields=["cite_key", "other_keys"])


def _follow_arxiv_id(file: PaperFile, arxiv_id: str, merged: Paper | None) -> None:
    """For a PDF that came for an ID which its paper gives back. If no paper takes it, a member is asked about it."""
    if merged and merged.arxiv_id == arxiv_id and not merged.files.filter(sha256=file.sha256).exists():
        file.paper = merged
        if not merged.file_id:
            merged.file, merged.arxiv_version = file, file.arxiv_version
            merged.become(Paper.State.READY)
    elif not is_used(file):
        file.doubt = f"arXiv:{arxiv_id}"
    file.save(update_fields=["paper", "doubt"])


def _go_back_to_file(paper: Paper, file: PaperFile | None) -> None:
    unindex(paper)
    paper.file = file
    paper.become(Paper.State.READY)
    if file and file.arxiv_version:
        paper.arxiv_version = file.arxiv_version


def _part_exhibits(kept: Paper, merged: Paper | None, gone: list[PaperFile]) -> None:
    """Those that were read, after the merge, from a PDF which is not the kept paper's."""
    theirs = set(merged.exhibits.values_list("kind", "label")) if merged else set()
    for exhibit in kept.exhibits.filter(file__in=gone).select_related("file"):
        assert exhibit.file is not None
        if kept.file_id:
            exhibit.hidden = True  # until it is found in the paper's own PDF
        elif exhibit.corrected == ["label"]:
            _clear_place(exhibit)
        elif is_used(exhibit):
            exhibit.file = own_file(kept, exhibit.file)
        elif merged and exhibit.file.paper_id == merged.pk and (exhibit.kind, exhibit.label) not in theirs:
            exhibit.paper = merged
        else:
            exhibit.hidden = True
        exhibit.save()


def _clear_place(named_by_hand: Exhibit) -> None:
    named_by_hand.file = named_by_hand.page = named_by_hand.box = None
    named_by_hand.caption, named_by_hand.mentions = "", []


def _set_stage(paper: Paper) -> None:
    """The steps that it was waiting for at the time have passed it by."""
    has_identifier = paper.arxiv_id or paper.doi
    if paper.file and not (paper.identified or has_identifier):
        states.to_extraction(paper, paper.file)
    elif paper.due_at:
        return
    elif has_identifier and not paper.identified:
        states.to_lookup(paper)
    elif paper.state == Paper.State.FINDING:
        paper.become(Paper.State.READY)
