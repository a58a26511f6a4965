"""Where in this paper a rebuild should look: by its category, and when the reader is stuck."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from notes.passes.method.plan import GUIDANCE, PITFALLS, Pitfall
from notes.passes.pane.outline import sections_of
from notes.passes.reading.worksheet import Worksheet
from readings.papers.models import Exhibit
from readings.pdf.model import Section

MOST_JUMPS = 5
_NOTATION = r"notation|nomenclature|symbols|preliminar"
_TRAINING = r"optimi[sz]|schedule|training|implementation|hyper-?param"
_REPOSITORY = re.compile(
    r"https?://(?:www\.)?(github\.com|gitlab\.com|codeberg\.org)/([\w.-]+/[\w.-]+?)(?:\.git)?(?:[/?#]|$)"
)


@dataclass(frozen=True)
class Jump:
    label: str
    url: str


class Guide:
    def __init__(self, worksheet: Worksheet) -> None:
        self.worksheet = worksheet
        self.advice = GUIDANCE.get(worksheet.reading.category)

    @property
    def key_parts(self) -> list[Jump]:
        if self.advice is None:
            return self._appendix
        return [*self._headed(self.advice.headings), *self._captioned(self.advice.captions), *self._appendix]

    @property
    def pitfalls(self) -> list[tuple[Pitfall, list[Jump]]]:
        own_table = Jump("My notation table", reverse("desk:summary", args=[self.worksheet.reading.pk]))
        code = self.worksheet.paper.code_url
        ways_out = {
            "detail": self._appendix,
            "symbol": [
                *self._headed(_NOTATION),
                *self._captioned(_NOTATION),
                own_table,
                *([Jump("The authors’ code", code)] if code else []),
            ],
            "numbers": self._headed(_TRAINING),
        }
        return [(pitfall, ways_out.get(pitfall.key, [])) for pitfall in PITFALLS]

    @property
    def issues_url(self) -> str:
        """Empty unless the paper's code is with a host whose issues can be searched by address."""
        found = _REPOSITORY.match(self.worksheet.paper.code_url)
        if found is None:
            return ""
        return f"https://{found[1]}/{found[2]}/{'-/issues?state=all&search=' if 'gitlab' in found[1] else 'issues?q='}"

    @cached_property
    def _sections(self) -> list[Section]:
        return sections_of(self.worksheet.paper.file) if self.worksheet.paper.file else []

    @cached_property
    def _exhibits(self) -> list[Exhibit]:
        return list(self.worksheet.paper.exhibits.filter(hidden=False).exclude(page=None).defer("mentions"))

    @property
    def _appendix(self) -> list[Jump]:
        has_one = any(section.role == "appendix" for section in self._sections)
        return [Jump("The appendix", "#section=appendix")] if has_one else []

    def _headed(self, pattern: str) -> list[Jump]:
        return [
            Jump(f"{section.number} {section.title}".strip(), f"#section={index}")
            for index, section in enumerate(self._sections)
            if section.role != "references" and re.search(pattern, section.title, re.I)
        ][:MOST_JUMPS]

    def _captioned(self, pattern: str) -> list[Jump]:
        return [
            Jump(exhibit.name, f"#exhibit={exhibit.pk}")
            for exhibit in self._exhibits
            if re.search(pattern, f"{exhibit.name} {exhibit.caption[:200]}", re.I)
        ][:MOST_JUMPS]
