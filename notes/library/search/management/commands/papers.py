import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from notes.library.search.queries import matching_papers
from readings.citations.queries import cited_titles
from readings.papers.queries import shelved_papers
from readings.teams.commands import add_viewer_arguments, chosen_viewer


class Command(BaseCommand):
    help = "List the library's papers, or those that a search finds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_viewer_arguments(parser)
        parser.add_argument("--search", metavar="QUERY", help="as in the search box; the best match comes first")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        viewer = chosen_viewer(options)
        if options["search"] is None:
            papers = list(shelved_papers(viewer).defer("abstract").order_by("added_at", "pk"))
        else:
            papers = matching_papers(viewer, options["search"])
        if not options["json"]:
            for paper in papers:
                about = (paper.byline, paper.year, paper.arxiv_id or paper.doi, not paper.file_id and "no PDF")
                self.stdout.write(" · ".join(map(str, filter(None, [paper.name, *about]))))
            return
        cites = cited_titles(viewer.library.pk)
        listed = [
            {
                "title": paper.title or None,
                "authors": paper.authors,
                "year": paper.year,
                "arxiv_id": paper.arxiv_id or None,
                "doi": paper.doi or None,
                "has_pdf": bool(paper.file_id),
                "cites": cites.get(paper.pk, []),
            }
            for paper in papers
        ]
        self.stdout.write(json.dumps(listed, indent=2))
