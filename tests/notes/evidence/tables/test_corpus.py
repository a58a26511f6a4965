import json

import pytest

from notes.evidence.tables.report import inspect
from tests.support.corpus import CORPUS

pytestmark = pytest.mark.corpus


def letters(name):
    return "".join(filter(str.isalnum, name))


@pytest.mark.parametrize("labels", sorted(CORPUS.glob("tables/*.expected.json")), ids=lambda path: path.name)
def test_real_tables_give_their_labelled_values(labels):
    expected = json.loads(labels.read_text())
    [source] = [path for path in labels.parent.glob(labels.name.replace("expected.json", "*")) if path != labels]
    table = inspect(source)
    names = [letters(column["name"]) for column in table["columns"]]
    assert len(table["rows"]) == expected["rows"]
    for spot in expected["spot"]:
        place = names.index(letters(spot["column"]))
        found = [row["cells"][place] for row in table["rows"] if row["method"] == spot["method"]]
        assert (spot["value"], spot["spread"]) in [(cell["value"], cell["spread"]) for cell in found]
