"""What the templates show of a summary: the text as it is read, and all that stands around it while it is written."""

import json
from dataclasses import asdict
from functools import cached_property

from django.template.loader import render_to_string

from notes.evidence.critique.blocks import BARE
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from notes.evidence.summaries import offers, queries, typeset
from notes.evidence.summaries.forms import UseForm
from notes.evidence.summaries.models import BODY, Summary
from notes.evidence.summaries.outline import sections
from notes.evidence.summaries.passages import Embeddable, embeddable
from notes.evidence.summaries.weaving import Addition, as_taken
from notes.passes.method.prompts import VERDICTS
from notes.passes.reading.worksheet import Worksheet
from notes.writing.texts.models import Text
from notes.writing.texts.templatetags.texts import prose


def as_read(worksheet: Worksheet, summary: Summary) -> str:
    use = ""
    if queries.has_use_fields(worksheet, summary):
        use = render_to_string("notes/evidence/summaries/_use.html", {"worksheet": worksheet, "summary": summary})
    html = typeset.drop_title(typeset.drop_prompts(prose(worksheet, BODY), summary.template), worksheet.paper.title)
    return typeset.link_equations(typeset.mark_parts(html, use, summary.unstated_verdict))


class Writing:
    """The summary's panel. Each part is worked out only for a template that shows it, and nothing is stored."""

    verdicts = VERDICTS

    def __init__(self, worksheet: Worksheet, shown_version: int | None = None) -> None:
        """`shown_version` is that of the text in the browser, where the editor is there already."""
        self.worksheet = worksheet
        self.shown_version = shown_version

    @cached_property
    def summary(self) -> Summary:
        return queries.summary_of(self.worksheet) or queries.unbegun_summary(self.worksheet.reading)

    @property
    def version(self) -> int:
        return queries.version_of(self.worksheet)

    @cached_property
    def draft(self) -> str:
        """What stands in the editor until the reader writes in it."""
        return "" if self.version else queries.with_additions(self.worksheet, self.summary, self._lacking)

    def preview(self) -> str:
        if self.draft:
            self.worksheet.texts[BODY] = Text(scope=self.worksheet.scope, slot=BODY, body=self.draft, rendered=False)
        return as_read(self.worksheet, self.summary)

    @property
    def prompts(self) -> str:
        found = sections(self.summary.template or DEFAULT_TEMPLATE)
        return json.dumps([asdict(each) | {"part": each.part and each.part.name.lower()} for each in found])

    @property
    def passages(self) -> str:
        """Those in the draft, or on offer."""
        return json.dumps(as_taken(self._lacking), ensure_ascii=False)

    @property
    def newer_text(self) -> str:
        """For an editor that shows an untouched draft, or an older version."""
        if self.shown_version is None or 0 < self.version <= self.shown_version:
            return ""
        text = {
            "version": self.version,
            "body": self.draft or self.worksheet.body(BODY),
            "html": self.worksheet.html(BODY),
        }
        return json.dumps(text, ensure_ascii=False)

    @cached_property
    def offer(self) -> tuple[str, str] | None:
        """Its sentence, and its button's words."""
        if not self.version or self.summary.finished_at:
            return None
        if self.is_emptied:
            return "The summary is empty.", "Put the headings back"
        return (offers.describe(self._lacking), offers.call_to_action(self._lacking)) if self._lacking else None

    @property
    def is_emptied(self) -> bool:
        return not self.worksheet.body(BODY).strip()

    @cached_property
    def checked(self) -> queries.Checked | None:
        return queries.checked(self.worksheet, self.summary) if self.version else None

    @property
    def has_plain_text(self) -> bool:
        blocks = self.checked.parsed.all_blocks if self.checked else []
        return any(block.tabbed or (block.part and block.level == BARE) for block in blocks)

    @property
    def disagreement(self) -> str:
        stated, chosen = VERDICTS.get(self.summary.stated_verdict), VERDICTS.get(self.worksheet.reading.verdict)
        return f"You chose “{chosen}”, but your text says “{stated}”." if stated and chosen and stated != chosen else ""

    @cached_property
    def form(self) -> UseForm:
        return UseForm(instance=self.summary, auto_id="summary-%s")

    @cached_property
    def embeds(self) -> list[Embeddable]:
        return embeddable(self.worksheet)

    @cached_property
    def _lacking(self) -> list[Addition]:
        return queries.not_in_the_summary(self.worksheet)
