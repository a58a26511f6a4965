import shutil

import pytest

from tests.support.processes import migrated_folder, threepass

FILL = """
from notes.writing.texts.attachments import attach_image
from tests.support.making import make_paper_with_pdf, make_reading, make_user
from tests.notes.writing.texts.samples import png
owner = make_user("owner")
paper = make_paper_with_pdf(owner, "Łódź ≥ 稀疏 🙂 Müller")
attach_image(scope=make_reading(owner, paper, sentence="Worth keeping.").scope, content=png())
"""


@pytest.fixture(scope="session")
def _filled_once(tmp_path_factory):
    data = migrated_folder(tmp_path_factory.mktemp("filled"))
    threepass("shell", "--command", FILL, data=data)
    return data


@pytest.fixture
def filled(_filled_once, tmp_path):
    """A data folder with an account, a PDF, a reading and an image."""
    return shutil.copytree(_filled_once, tmp_path / "data")
