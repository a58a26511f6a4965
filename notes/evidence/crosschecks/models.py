from django.db import models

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


class AuditedTable(models.Model):
    """One `PrintedTable` of an audit."""

    derived = True

    audit = models.ForeignKey(FileAudit, models.CASCADE, related_name="tables")
    label = models.TextField()
    content = models.JSONField()

    class Meta:
        ordering = ["pk"]
