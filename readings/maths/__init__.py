"""A PDF and its LaTeX source in; its equations, symbols and abbreviations out.

The reading is done in a child process, within the limits for PDFs. Importing this package loads no PDF library.
"""

from dataclasses import replace
from pathlib import Path
from typing import cast

from readings.maths.model import Maths
from readings.pdf import FilePath, UnreadablePdf
from readings.pdf.child import Stopped, refuse_unless_pdf, run_in_child, run_job

__all__ = ["Maths", "read_maths"]

JOB = "readings.maths.reading:read"


def read_maths(pdf: FilePath, source: FilePath | None = None) -> Maths:
    """A source that cannot be read leaves what the PDF alone gives, with a `problem`. Raises `UnreadablePdf`."""
    if source is None:
        return cast(Maths, run_in_child(JOB, pdf, None))
    refuse_unless_pdf(Path(pdf))
    try:
        return cast(Maths, run_job(JOB, Path(pdf).absolute(), Path(source).absolute(), refusal=UnreadablePdf))
    except Stopped as stopped:
        return replace(read_maths(pdf), problem=f"Reading this source {stopped}.")
