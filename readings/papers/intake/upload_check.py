"""An uploaded PDF that looks like another paper's changes nothing until a member has said what it is."""

from readings.papers import states
from readings.papers.intake.identity import printed_record, records_of
from readings.papers.models import Paper, PaperFile
from readings.papers.saving import save_paper
from readings.pdf import Extraction
from readings.sources.likeness import looks_like_another

# As the paper's problem, it brings the question to the paper's row in a list.
QUESTION = "An uploaded PDF looks like another paper."


def check_upload(paper: Paper, file: PaperFile, extraction: Extraction) -> None:
    """Make the file the one that is read, or else ask. The caller has the library's turn."""
    printed = printed_record(file.extraction)
    if paper.file_id == file.pk:
        paper.file = None
    if looks_like_another(records_of(paper), printed, extraction.page_texts):
        names = f" by {printed.authors[0]}{' et al.' if printed.authors[1:] else ''}" if printed.authors else ""
        identifier = f"arXiv:{printed.arxiv_id}" if printed.arxiv_id else printed.doi and f"doi:{printed.doi}"
        title = printed.title and f"“{printed.title}”{names}"
        file.doubt = f"{title} ({identifier})" if title and identifier else title or identifier
        file.save(update_fields=["doubt"])
        _go_on_without(paper)
        save_paper(paper)
    else:
        states.to_extraction(paper, file)


def _go_on_without(paper: Paper) -> None:
    own_pdf_is_unread = paper.file and not (paper.identified or paper.file.extraction or paper.file.problem)
    if own_pdf_is_unread or paper.due_at:
        return  # Another job moves it on.
    if not paper.identified and (paper.arxiv_id or paper.doi):
        states.to_lookup(paper)  # The upload came while it waited for its details.
    else:
        paper.become(Paper.State.READY, QUESTION)
