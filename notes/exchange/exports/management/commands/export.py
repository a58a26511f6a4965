from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from notes.exchange.exports import omissions
from notes.exchange.exports.bibtex import library_bibtex
from notes.exchange.exports.folders import write_vault
from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.library.search.queries import matching_papers
from readings.teams.access import Viewer
from readings.teams.commands import add_viewer_arguments, chosen_viewer


class Command(BaseCommand):
    help = "Write the library out, as a Markdown folder, BibTeX or JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_viewer_arguments(parser)
        parser.add_argument("--format", required=True, choices=["markdown", "bibtex", "json"])
        parser.add_argument("--search", metavar="QUERY", help="only the papers that match, as in tag:thesis")
        parser.add_argument("--no-pdfs", action="store_true", help="leave PDFs and LaTeX sources out of the JSON")
        parser.add_argument("path", type=Path, metavar="PATH", help="a folder for Markdown, else a file")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        viewer = chosen_viewer(options)
        selection = Selection(viewer, _matching(viewer, options["search"]) if options["search"] else ())
        try:
            if options["format"] == "markdown":
                written, edited_there, left_out = write_vault(selection, path)
                for name in edited_there:
                    self.stderr.write(f"{name} was edited there, so it is left as it is.")
                self.stdout.write(f"Wrote {written} file{pluralize(written)} into {path}.")
                self._name(left_out)
                return
            as_json = options["format"] == "json"
            lost = omissions.lost_files(selection, with_pdfs=not options["no_pdfs"]) if as_json else []
            if lost and path.exists():
                raise CommandError(
                    f"{path} is left as it is, since it may hold files that this server has lost: {len(lost):,}, which "
                    "`threepass doctor` names. To export the rest, choose another name."
                )
            _write(
                path,
                library_json(selection, with_pdfs=not options["no_pdfs"]) if as_json else library_bibtex(selection),
            )
        except OSError as error:
            raise CommandError(f"{path} could not be written: {error.strerror or error}.") from error
        self.stdout.write(f"Wrote {path}.")
        if as_json:
            self._name(omissions.of_the_data(selection) + lost)
        else:
            self._name(omissions.of_the_bibliography(selection))

    def _name(self, left_out: list[str]) -> None:
        for line in left_out:
            self.stdout.write(f"Left out: {line}")


def _matching(viewer: Viewer, query: str) -> list[UUID]:
    if not (papers := matching_papers(viewer, query)):
        raise CommandError(f"No paper matches {query}.")
    return [paper.pk for paper in papers]


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    """An earlier export is replaced only by a whole one."""
    if path.is_dir():
        raise CommandError(f"{path} is a folder. Name the file to write.")
    path = path.resolve()  # or a link would be replaced, and the file that it leads to would grow stale
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.unfinished")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
