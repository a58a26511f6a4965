import pytest

from readings import pdf
from tests.support.making import _extraction_of


@pytest.fixture
def quick_extraction(monkeypatch):
    """The real extraction, once for each PDF and without its child process."""
    monkeypatch.setattr(pdf, "extract", lambda path: _extraction_of(path.read_bytes()))
    monkeypatch.setattr(
        "readings.papers.intake.storage.count_pages", lambda path: _extraction_of(path.read_bytes()).pages
    )
