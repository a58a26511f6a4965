"""A paper's LaTeX source in; its text and formulas out.

TeX is never run, and nothing is unpacked to disk. Only this file's `check_source` starts a child process, so call the
rest from within one.
"""

from os import PathLike
from pathlib import Path

from readings.latex.model import MAX_BYTES, UnreadableSource
from readings.pdf.child import Stopped, run_job

__all__ = ["MAX_BYTES", "UnreadableSource", "check_source"]


def check_source(path: str | PathLike[str]) -> None:
    """Raises `UnreadableSource` unless the file holds a LaTeX document."""
    try:
        run_job("readings.latex.source:check", Path(path).absolute(), refusal=UnreadableSource)
    except Stopped as stopped:
        raise UnreadableSource(f"Reading this source {stopped}.") from None
