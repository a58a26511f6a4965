import time
from argparse import ArgumentParser
from datetime import timedelta
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError
from django.utils import timezone
from tqdm import tqdm

from notes.exchange.adding.actions import add_pasted, add_upload
from notes.exchange.imports.files import SUFFIXES, is_pdf, open_importable
from notes.exchange.imports.folder.trees import Member
from notes.exchange.imports.tally import Tally
from notes.passes.method.passes import GOALS
from notes.passes.reading.reading_list import Intent
from readings.papers.intake.arrivals import Added
from readings.papers.intake.jobs import extract_file
from readings.papers.intake.maths_reading import read_pending_maths
from readings.papers.intake.source_fetching import arxiv_is_free_at, queue_next_source, wanted_sources
from readings.papers.models import FileMaths, Paper
from readings.papers.tags import parse_tags
from readings.site.refusals import Refused
from readings.site.upkeep import refresh_statistics
from readings.site.worker import is_pending, working_in_background
from readings.teams.access import Viewer
from readings.teams.commands import add_viewer_arguments, chosen_viewer

# A paper that a service keeps failing stays queued, for the server to go on with.
MOST_ATTEMPTS = 5
LONGEST_WAIT = timedelta(seconds=150)
# A paper can be read without its source, so there is less patience for that.
MOST_ATTEMPTS_FOR_A_SOURCE = 2
LONGEST_WAIT_FOR_A_SOURCE = timedelta(seconds=10)
FILE_SUFFIXES = (".pdf", *SUFFIXES)


class Command(BaseCommand):
    help = "Add papers by ID, link, PDF, folder or bibliography, and wait for them. It also takes notes and exports."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_viewer_arguments(parser)
        parser.add_argument("--goal", choices=GOALS, default="know", help="why you read them (default: know)")
        parser.add_argument("--tags", default="", help="for IDs and PDFs, with commas between them")
        parser.add_argument("items", nargs="+", metavar="ITEM")

    def handle(self, *args: Any, **options: Any) -> None:
        self.viewer = chosen_viewer(options)
        self.viewer.require_writer(self.viewer.library.pk)
        self.intent = Intent(options["goal"], parse_tags(options["tags"]))
        self.awaited: list[tuple[str, UUID]] = []
        self.arrived: list[UUID] = []
        self.failures = 0
        items = [path if _exists(path := Path(item).expanduser()) else item for item in options["items"]]
        # Identifiers go first, and before any job runs, so that arXiv is asked for them in batches.
        for item in items:
            if isinstance(item, str):
                self._attempt(item)
        with working_in_background(threads=2):
            for item in items:
                if not isinstance(item, str):
                    self._attempt(item)
            self._wait()
            while is_pending(extract_file):  # of the PDFs that came with an import
                time.sleep(0.1)
            self._wait_for_sources()
        refresh_statistics()
        if self.failures:
            raise CommandError(f"{self.failures} of the items gave no identified paper.")

    def _attempt(self, item: str | Path) -> None:
        try:
            if isinstance(item, str):
                self._add_text(item)
            elif item.is_dir():
                self._import(item)
            else:
                self._add_file(item)
        except Refused as refusal:
            self._fail(item, str(refusal))
        except OSError as error:
            self._fail(item, error.strerror or str(error))

    def _add_text(self, item: str) -> None:
        if item.lower().endswith(FILE_SUFFIXES) and not (
            "arxiv" in item.lower() or "://" in item or item.startswith("10.")
        ):
            raise Refused("There is no such file.")
        added, refused = add_pasted(viewer=self.viewer, text=item, intent=self.intent)
        self.awaited += [(item, one.paper.pk) for one in added]
        for refusal in refused:
            self._fail(refusal.text, refusal.reason)
        if not (added or refused):
            raise Refused("This is no file or folder, and no arXiv ID, link or DOI.")

    def _add_file(self, path: Path) -> None:
        with path.open("rb") as content:
            if is_pdf(path.name, content.peek(8)):
                self._add_pdf(content, path)
                return
        self._import(path)

    def _add_pdf(self, content: IO[bytes], path: Path) -> Added:
        added = add_upload(viewer=self.viewer, content=content, name=path.name, intent=self.intent)
        self.awaited.append((str(path), added.paper.pk))
        return added

    def _import(self, path: Path) -> None:
        def add_pdf(viewer: Viewer, content: IO[bytes], member: Member) -> Added:
            try:
                return self._add_pdf(content, path / member.path)
            except Refused:
                self.failures += 1
                raise

        source = open_importable(path, path.name, pdfs_within=path.parent, add_pdf=add_pdf)
        with tqdm(desc=path.name, unit="", leave=False, disable=None) as bar:

            def show(tally: Tally) -> None:
                bar.total = tally.total
                bar.update(tally.new + tally.known - bar.n)

            tally = source.bring_in(self.viewer, show)
        for line in [*tally.problems, *tally.remarks, *(f"Left out: {what}" for what in tally.left_out)]:
            self.stderr.write(f"{path}: {line}")
        if not (tally.new or tally.known):
            raise Refused(f"It gave no {tally.things}.")
        broken = f", {tally.broken} with a problem" if tally.broken else ""
        self.stdout.write(f"{path}: {tally.new} new {tally.things}, {tally.known} here already{broken}.")

    def _wait(self) -> None:
        with tqdm(total=len(self.awaited), unit="paper", leave=False, disable=None) as bar:
            while self.awaited:
                papers = Paper.objects.select_related("merged_into").in_bulk([pk for _, pk in self.awaited])
                for item, pk in list(self.awaited):
                    paper = papers[pk].merged_into or papers[pk]
                    if not paper.busy or _is_stuck(paper):
                        self.awaited.remove((item, pk))
                        self.arrived.append(paper.pk)
                        bar.clear()
                        self._report(item, paper)
                        bar.update()
                time.sleep(0.1)

    def _wait_for_sources(self) -> None:
        """Those of the PDFs that were fetched from arXiv. The server goes on with any that take long."""
        wanted = wanted_sources().filter(file__paper__in=self.arrived)
        unread = FileMaths.objects.filter(file__paper__in=self.arrived, pending=True)
        total = wanted.count()
        with tqdm(desc="LaTeX sources", total=total, unit="", leave=False, disable=None) as bar:
            queue_next_source()
            while left := wanted.filter(attempts__lt=MOST_ATTEMPTS_FOR_A_SOURCE).count():
                if arxiv_is_free_at() > timezone.now() + LONGEST_WAIT_FOR_A_SOURCE:
                    break
                bar.update(total - left - bar.n)
                time.sleep(0.1)
            while unread.exists() and is_pending(read_pending_maths):
                time.sleep(0.1)
        for source in wanted.select_related("file__paper"):
            reason = f"Its LaTeX source has not come. {source.problem}".strip()
            self.stderr.write(f"Warning: {source.file.paper.name}: {reason} The server will go on trying.")

    def _report(self, item: str, paper: Paper) -> None:
        later = " The server will go on trying." if paper.busy else ""
        if not paper.identified:
            self._fail(item, paper.problem + later)
            return
        self.stdout.write(f"{paper.name}{f' ({paper.year})' if paper.year else ''}")
        if paper.problem or not paper.file_id:
            reason = paper.problem or ("It was withdrawn, and has no PDF." if paper.withdrawn else "It has no PDF.")
            self.stderr.write(f"Warning: {item}: {reason}{later}")

    def _fail(self, item: str | Path, reason: str) -> None:
        self.failures += 1
        self.stderr.write(f"{item}: {reason}")


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # A pasted list is too long to be a file's name.
        return False


def _is_stuck(paper: Paper) -> bool:
    return paper.attempts >= MOST_ATTEMPTS or bool(paper.due_at and paper.due_at > timezone.now() + LONGEST_WAIT)
