from uuid import UUID

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from notes.passes.highlights.places import LONGEST_NUMBER, as_plain_markdown, line_as_markdown, sole_display
from notes.passes.reading.models import Reading
from notes.writing.markup.lines import literal
from notes.writing.texts.excerpts import line_of
from readings.papers.models import Exhibit, PaperFile
from readings.teams.models import Identified

# Stands in the page for the ID of a highlight that the pane has yet to make.
NO_ID = UUID(int=0)
# At this width, the type in a picture of a page is about as large as that around it.
PAGE_PIXELS = 1000


class Kind(models.TextChoices):
    HIGHLIGHT = "highlight"
    MEASURED = "measured"
    BELIEVED = "believed"
    SPECULATED = "speculated"
    DOUBT = "doubt"
    LIMITATION = "limitation"
    LATER = "later", "For pass 3"
    # A bare place that something links to. It is neither drawn nor listed.
    QUOTE = "quote", "Quotation"


CLAIM_KINDS = (Kind.MEASURED, Kind.BELIEVED, Kind.SPECULATED)
MARKED_KINDS = tuple(kind for kind in Kind if kind != Kind.QUOTE)


class Stance(models.TextChoices):
    CONVINCED = "convinced", "I believe it"
    UNSURE = "unsure", "I am not sure"
    UNCONVINCED = "unconvinced", "I don't believe it"


class HighlightQuerySet(models.QuerySet["Highlight"]):
    def marked(self) -> "HighlightQuerySet":
        """What the reader sees on the page: no bare places, and so nothing that was removed."""
        return self.exclude(kind=Kind.QUOTE)


class Highlight(Identified):
    """A place in a paper, and what the reader takes it for. Its comment is the Text in its slot."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="highlights")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    # Removing a highlight leaves a bare place: links still lead there, and its comment can come back with it.
    removed_kind = models.CharField(max_length=10, choices=Kind.choices, blank=True)

    # The words and their context find the place in any version of the paper; the boxes hold for one file.
    quote = models.TextField(blank=True)
    prefix = models.TextField(blank=True)
    suffix = models.TextField(blank=True)
    typeset = models.TextField(blank=True, help_text="the quotation as a line with its maths in TeX, if it has any")
    equation = models.CharField(
        max_length=LONGEST_NUMBER, blank=True, help_text="the number of the equation that it is"
    )
    page = models.PositiveIntegerField(null=True, blank=True)
    file = models.ForeignKey(PaperFile, models.SET_NULL, null=True, blank=True, related_name="+")
    # [{"page": 3, "box": [left, top, right, bottom]}], in fractions of the page.
    boxes = models.JSONField(default=list, blank=True)
    area = models.BooleanField(default=False, help_text="a dragged box, not selected text")
    own_words = models.BooleanField(default=False, help_text="the reader's wording, which has no place in the paper")

    support = models.ForeignKey(Exhibit, models.SET_NULL, null=True, blank=True, related_name="claims")
    stance = models.CharField(max_length=12, choices=Stance.choices, blank=True)
    to_check = models.BooleanField(default=False, help_text="check it myself, in pass 3")
    settled = models.BooleanField(default=False, help_text="a doubt laid to rest, or a check carried out")
    starred = models.BooleanField(default=False, help_text="a key equation, shown on the paper's page")
    created_at = models.DateTimeField(default=timezone.now)

    objects = HighlightQuerySet.as_manager()

    class Meta:
        ordering = ["page", "created_at"]
        constraints = [
            models.CheckConstraint(condition=Q(area=True) | ~Q(quote=""), name="highlight_has_words_or_an_area"),
            models.CheckConstraint(
                condition=Q(to_check=False) | Q(kind__in=CLAIM_KINDS), name="only_claims_are_checked"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("highlights:place", args=[self.pk])

    @property
    def slot(self) -> str:
        return f"highlight.{self.pk}"

    @property
    def is_claim(self) -> bool:
        return self.kind in CLAIM_KINDS

    @property
    def unsupported(self) -> bool:
        return self.kind == Kind.MEASURED and self.support_id is None

    @property
    def can_be_settled(self) -> bool:
        return self.to_check or self.kind in (Kind.DOUBT, Kind.LATER)

    @property
    def words(self) -> str:
        """What to call it in a list."""
        if self.equation:
            return f"Equation {self.equation}"
        return self.quote or f"An area of page {self.page}"

    @property
    def line(self) -> str:
        """The same, for an excerpt. The reader's own words are Markdown, and the paper's are not."""
        return line_of(self.quote) if self.own_words else self.typeset or literal(self.words)

    @property
    def markdown(self) -> str:
        """The same, for a text."""
        if self.own_words:
            return self.quote
        return line_as_markdown(self.typeset) if self.typeset else as_plain_markdown(self.words)

    @property
    def tex(self) -> str:
        """Empty unless the place is one displayed formula, whose TeX is known."""
        return sole_display(self.typeset)

    @property
    def is_display(self) -> bool:
        return bool(self.equation or self.tex)

    @property
    def crop(self) -> Exhibit:
        """Its first box, in the form in which pictures are cut from a file."""
        return Exhibit(file_id=self.file_id, page=self.page, box=self.boxes and self.boxes[0]["box"])

    @property
    def picture_width(self) -> int:
        left, _, right, _ = self.crop.box or (0, 0, 0, 0)
        return round((right - left) * PAGE_PIXELS)
