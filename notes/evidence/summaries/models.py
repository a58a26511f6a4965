from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from notes.evidence.critique import memory
from notes.passes.method.prompts import VERDICTS
from notes.passes.reading.models import Reading
from notes.writing.texts.models import LONGEST_SLOT
from readings.teams.models import Library

BODY = "summary.body"
ADAPTATION = "summary.adaptation"


def _up_to(most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(1), MaxValueValidator(most)]


class Summary(models.Model):
    """A reading's summary. Its words are the Texts in the slots BODY and ADAPTATION, its verdict is the reading's."""

    reading = models.OneToOneField(Reading, models.CASCADE, primary_key=True, related_name="summary")
    # The library's own template as it was when this began, so that its prompts are known after it has changed.
    template = models.TextField(blank=True)
    # Keys of the findings that the writer set aside.
    dismissed = models.JSONField(default=list, blank=True)
    # The verdict with which the text's last part opens, if any. It never changes the one that the reader chose.
    stated_verdict = models.CharField(max_length=10, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    code_url = models.URLField("link to the code", max_length=500, blank=True)
    no_code = models.BooleanField("there is no code", default=False)
    bytes_needed = models.PositiveBigIntegerField(null=True, blank=True)
    bytes_available = models.PositiveBigIntegerField(null=True, blank=True)
    # The estimate of attention's scores, made once there is a number of tokens.
    tokens = models.PositiveIntegerField(null=True, blank=True, validators=_up_to(100_000_000))
    heads = models.PositiveIntegerField(default=16, validators=_up_to(10_000))
    batch = models.PositiveIntegerField(default=1, validators=_up_to(1_000_000))
    layers = models.PositiveIntegerField(default=1, validators=_up_to(10_000))
    bytes_each = models.PositiveIntegerField(default=2, validators=_up_to(16))

    def get_absolute_url(self) -> str:
        return reverse("summaries:read", args=[self.pk])

    @property
    def unstated_verdict(self) -> str:
        """The chosen verdict as a sentence, unless the text opens with it."""
        chosen = self.reading.verdict
        return f"Useful to me: {VERDICTS[chosen].lower()}." if chosen and chosen != self.stated_verdict else ""

    @property
    def estimate(self) -> str:
        return memory.describe_attention(self.tokens, self.heads, **self._shape) if self.tokens else ""

    @property
    def memory_needed(self) -> int | None:
        """The figure that the writer gave, or the estimate where that is larger."""
        scores = memory.attention_bytes(self.tokens, self.heads, **self._shape) if self.tokens else 0
        return max(self.bytes_needed or 0, scores) or None

    @property
    def fits(self) -> bool | None:
        return self.memory_needed <= self.bytes_available if self.memory_needed and self.bytes_available else None

    @property
    def fit(self) -> str:
        if not self.memory_needed:
            return ""
        if not self.bytes_available:
            return f"It needs {memory.format_bytes(self.memory_needed)}."
        scores_only = self.fits and not self.bytes_needed
        caution = " That counts the scores alone, without weights or other activations." if scores_only else ""
        return memory.describe_fit(self.memory_needed, self.bytes_available) + caution

    @property
    def _shape(self) -> dict[str, int]:
        return {"batch": self.batch, "layers": self.layers, "bytes_each": self.bytes_each}


class TakenPassage(models.Model):
    """An answer, claim or table as it was when it went into the summary or was left out. It is not offered again."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="taken_passages", db_index=False)
    slot = models.CharField(max_length=LONGEST_SLOT)
    body = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reading", "slot"], name="each_passage_taken_once")]


class SummaryTemplate(models.Model):
    """What a library's summaries begin from, where that is not the default."""

    library = models.OneToOneField(Library, models.CASCADE, primary_key=True, related_name="summary_template")
    body = models.TextField()
