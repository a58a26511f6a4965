import pytest

from readings.pdf.paper import read_paper


@pytest.fixture
def save(tmp_path):
    def write(content, name="paper.pdf"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return write


@pytest.fixture
def read(save):
    """Extraction without the cost of a child process."""
    return lambda content: read_paper(save(content))
