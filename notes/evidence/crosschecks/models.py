from django.db import models

from notes.passes.highlights.models import Highlight, Kind
from notes.passes.reading.models import Reading
from readings.papers.models import CloseReading, PaperFile


class FileAudit(CloseReading):
    """The `Audit` of one PDF, in parts, since no page needs it whole. They stay while a new reading is pending."""

    file = models.OneToOneField(PaperFile, models.CASCADE, primary_key=True, related_name="audit")
    # `stored.edition()` when the parts were written. Those of another edition are never loaded.
    edition = models.CharField(max_length=16, blank=True)
    findings = models.JSONField(default=list, blank=True)
    matches = models.JSONField(default=list, blank=True)
    unchecked = models.JSONField(default=list, blank=True)
    quotes = models.JSONField(default=list, blank=True)
    table_count = models.PositiveIntegerField(default=0)
    match_count = models.PositiveIntegerField(default=0)


class AuditedTable(models.Model):
    """One `PrintedTable` of an audit."""

    derived = True

    audit = models.ForeignKey(FileAudit, models.CASCADE, related_name="tables")
    label = models.TextField()
    content = models.JSONField()

    class Meta:
        ordering = ["pk"]


class Ruling(models.Model):
    """What a reader made of the finding with this key. It stays when no audit raises that any more."""

    reading = models.ForeignKey(Reading, models.CASCADE, related_name="rulings", db_index=False)
    key = models.TextField()
    dismissed = models.BooleanField(default=False)
    doubt = models.ForeignKey(Highlight, models.SET_NULL, null=True, blank=True, related_name="rulings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reading", "key"], name="one_ruling_per_finding")]

    @property
    def is_doubted(self) -> bool:
        """Its doubt is an ordinary one, which the reader may have removed or made something else."""
        return bool(self.doubt and self.doubt.kind == Kind.DOUBT)
