import sys
from types import ModuleType

import pytest
from django.core.cache import cache


@pytest.mark.parametrize("gone", ["module", "class"])
def test_an_entry_whose_class_is_gone_counts_as_missing(db, monkeypatch, gone):
    earlier = ModuleType("earlier_release")
    earlier.Answer = type("Answer", (), {"__module__": earlier.__name__})
    monkeypatch.setitem(sys.modules, earlier.__name__, earlier)
    cache.set_many({"old": earlier.Answer(), "plain": 3})
    if gone == "module":
        monkeypatch.delitem(sys.modules, earlier.__name__)
    else:
        del earlier.Answer

    assert cache.get_many(["old", "plain"]) == {"plain": 3}
    assert cache.get("old", "missing") == "missing"
    assert cache.add("old", "new")
