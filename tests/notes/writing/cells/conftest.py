import json
import sys
from collections import defaultdict

import pytest

from frontend.cells.python import runner
from notes.writing.cells.outputs import Output


@pytest.fixture
def run(monkeypatch):
    """The browser's Python, on CPython. It gives the output of each cell that ran, as the server would read it."""
    monkeypatch.setattr(runner, "texts", defaultdict(runner.Text))
    for name in ("matplotlib", "matplotlib.pyplot"):
        monkeypatch.setitem(sys.modules, name, None)
    runner.stand_in_for_matplotlib()

    def run_cell(*codes, target=None, text="text", base=()):
        sent, outputs = [], {}
        request = {"text": text, "base": base, "codes": codes, "target": len(codes) - 1 if target is None else target}
        runner.run(json.dumps(request), sent.append)
        for message in map(json.loads, sent):
            if "started" in message:
                index, pieces = message["started"], []
            elif "piece" in message:
                pieces.append(message["piece"])
            else:
                outputs[index] = Output.model_validate_json(json.dumps({"pieces": pieces, **message["ended"]}))
        return outputs

    return run_cell
