"""Render in long-lived child processes, so that no text can hang the server.

The children are plain subprocesses on pipes. They hold no semaphore, and end when their parent does.
"""

import atexit
import json
import logging
import secrets
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from notes.writing.markup.limits import check_limits
from notes.writing.markup.rendering import Formula, Rendered, WikiLink, render, unformatted

DEADLINE_SECONDS = 2.0
MAX_CHILDREN = 3  # a further one starts only while the others are busy

logger = logging.getLogger(__name__)
_idle: list["_Child"] = []
_vacancies = threading.BoundedSemaphore(MAX_CHILDREN)


def render_within_deadline(source: str, seconds: float = DEADLINE_SECONDS, *, name: str | None = None) -> Rendered:
    """Like `render`, from any thread; but past the deadline the result is the escaped source.

    Unless it is given, the name is drawn at random: two texts on a page may have the very same words.
    """
    check_limits(source)
    if not source.strip():
        return render("")
    with _vacancies:
        child = _take_child()
        if rendered := child.render(source, f"{secrets.token_hex(4)}-" if name is None else name, seconds):
            _idle.append(child)
            return rendered
        child.stop()
    logger.warning("A text of %d characters was not rendered within %g s, and shows as typed.", len(source), seconds)
    return unformatted(source)


class _Child:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", "notes.writing.markup.child"],
            cwd=Path(__file__).parents[3],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def render(self, source: str, name: str, seconds: float) -> Rendered | None:
        assert self.process.stdin
        assert self.process.stdout
        try:
            self.process.stdin.write(json.dumps([source, name, seconds]).encode() + b"\n")
            self.process.stdin.flush()
            answer = json.loads(self.process.stdout.readline())
        except (OSError, ValueError):  # the child ended itself at the deadline
            return None
        formulas = [Formula(**formula) for formula in answer["formulas"]]
        links = [WikiLink(**link) for link in answer["links"]]
        return Rendered(answer["html"], formulas, links, answer["plain"], answer["line"])

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


def _take_child() -> _Child:
    with suppress(IndexError):
        while (child := _idle.pop()).process.poll() is not None:
            child.stop()
        return child
    return _Child()


@atexit.register
def _stop_children() -> None:
    while _idle:
        _idle.pop().stop()
