"""Gets a paper's PDF from arXiv."""

import tempfile

from readings.papers.intake.storage import Stored, store_pdf
from readings.papers.models import Paper
from readings.papers.services import calling
from readings.pdf.child import MAX_BYTES
from readings.site.refusals import Refused
from readings.sources import arxiv
from readings.sources.errors import TryLaterError
from readings.sources.identifiers import ArxivId

DOWNLOADS_OF_A_BAD_FILE = 3  # It may have been cut off on the way.


def download_pdf(paper: Paper) -> Stored:
    """Stores the version that the paper asks for."""
    with tempfile.TemporaryFile() as download:
        with calling("arXiv") as service:
            wanted = ArxivId(paper.arxiv_id, paper.arxiv_version)
            arxiv.download_pdf(service, wanted, download, max_megabytes=MAX_BYTES // 2**20)
        try:
            return store_pdf(download)
        except Refused as refusal:
            if paper.attempts < DOWNLOADS_OF_A_BAD_FILE - 1:
                raise TryLaterError(f"What arXiv sent could not be used. {refusal}") from refusal
            raise
