"""`threepass inspect`: what the product reads from a file, as JSON. It needs neither Django nor a data folder."""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

from readings.pdf.model import UnreadablePdf
from readings.sources.errors import FinalError

HELP = "Print as JSON what threepass reads from a file. Nothing is stored, and no service is called."
REPORTS = {
    "pdf": "readings.pdf.report",
    "source": "readings.maths.report",
    "bibliography": "readings.sources.report",
    "table": "notes.evidence.tables.report",
    "tables": "notes.evidence.audit.report",
    "note": "notes.writing.markup.report",
    "summary": "notes.evidence.critique.report",
}


def inspect(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="threepass inspect", description=HELP)
    parser.add_argument("kind", choices=REPORTS)
    parser.add_argument("file", type=Path)
    parser.add_argument("--pdf", type=Path, help="the PDF that was made from a source")
    parser.add_argument("--source", type=Path, help="the LaTeX source of a PDF whose tables are read")
    options = parser.parse_args(arguments)
    if (options.kind == "source") != bool(options.pdf):
        parser.error("only a source takes --pdf" if options.pdf else "a source needs its PDF: add --pdf FILE")
    if options.source and options.kind != "tables":
        parser.error("only tables takes --source")
    try:
        options.file.stat()  # A missing file is reported alike for every kind.
        others = filter(None, [options.pdf, options.source])
        report = import_module(REPORTS[options.kind]).inspect(options.file, *others)
    except (OSError, ValueError, UnreadablePdf, FinalError) as error:
        reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        sys.exit(f"{options.pdf if options.pdf and isinstance(error, UnreadablePdf) else options.file}: {reason}")
    # JSON is UTF-8 whatever the terminal's encoding; a lone surrogate becomes its JSON escape.
    sys.stdout.buffer.write(json.dumps(report, ensure_ascii=False, indent=2).encode(errors="backslashreplace") + b"\n")
    for warning in report.get("warnings", ()):
        print(f"{options.file}: warning: {warning}", file=sys.stderr)
