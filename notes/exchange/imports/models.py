from django.db import models
from django.urls import reverse
from django.utils import timezone

from readings.papers.models import Paper
from readings.teams.models import Identified, Library, User


class Upload(Identified):
    """A file on its way into a library. Its bytes wait in the storage until the import has ended."""

    class State(models.TextChoices):
        READING = "reading"
        PREVIEW = "preview"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    library = models.ForeignKey(Library, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    state = models.CharField(max_length=10, choices=State.choices, default=State.READING)
    # An imports.tally.Tally, as a dict.
    tally = models.JSONField(default=dict, blank=True)
    problem = models.TextField(blank=True)
    job_id = models.UUIDField(null=True, blank=True, help_text="of the job that was last queued for it")
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("imports:upload", args=[self.pk])

    @property
    def storage_name(self) -> str:
        return f"uploads/{self.pk}"

    @property
    def busy(self) -> bool:
        return self.state in (self.State.READING, self.State.RUNNING)


class ImportedEntry(models.Model):
    """The paper that a bibliography's entry became, so that it is known again however a reader has edited it since."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="+", db_index=False)
    fingerprint = models.UUIDField()
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    # Those that it brought. One that a reader took away is not brought again.
    tags = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fingerprint", "library"], name="each_entry_once")]
