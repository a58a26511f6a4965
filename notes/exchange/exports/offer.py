"""What the export page offers, and what each format would leave out."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from notes.evidence.summaries.models import Summary
from notes.exchange.exports import omissions
from notes.exchange.exports.documents import Document
from notes.exchange.exports.latex import latex_source
from notes.exchange.exports.pandoc import lost_in_pandoc
from notes.exchange.exports.selection import Selection
from readings.papers.models import Paper
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope


@dataclass
class Offer:
    """A selection goes out as a folder, a bibliography or data; one reading or note as a document."""

    viewer: Viewer
    selection: Selection | None
    papers: list[Paper]
    scope: Scope | None

    @property
    def query(self) -> str:
        return urlencode([("paper", paper.pk) for paper in self.papers])

    @property
    def is_mine(self) -> bool:
        return self.scope is not None and self.scope.author_id == self.viewer.user.pk

    @cached_property
    def my_readings(self) -> int:
        return self.selection.scopes.filter(trashed_at=None).count() if self.selection and self.papers else 0

    @cached_property
    def has_summary(self) -> bool:
        return self.scope is not None and Summary.objects.filter(pk=self.scope.pk).exists()

    @cached_property
    def left_out(self) -> dict[str, list[str]]:
        """By the formats that they hold for."""
        lines = self._left_out_of_documents(self.scope) if self.scope else {}
        if self.selection:
            lines["Markdown folder"] = omissions.of_the_folder(self.selection)
            lines["BibTeX"] = omissions.of_the_bibliography(self.selection)
            lines["JSON"] = omissions.of_the_data(self.selection)
        return {formats: each for formats, each in lines.items() if each}

    def _left_out_of_documents(self, scope: Scope) -> dict[str, list[str]]:
        try:
            document = Document(self.viewer, scope, whole=True, rehearsal=True)
        except Refused as refusal:
            return {"Web page, LaTeX and pandoc": [str(refusal)]}
        of_both, (*_, of_latex) = lost_in_pandoc(document), latex_source(document)
        return {
            "Web page, LaTeX and pandoc": document.left_out,
            "LaTeX and pandoc": of_both,
            "LaTeX": [line for line in of_latex if line not in of_both],
        }
