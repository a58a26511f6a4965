from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from readings.papers.models import Paper
from readings.teams.models import Identified, Library, Scope, User


class Meeting(Identified):
    library = models.ForeignKey(Library, models.CASCADE, related_name="meetings", db_index=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="meetings")
    day = models.DateField()
    time = models.TimeField(null=True, blank=True)
    presenter = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    pass_number = models.PositiveSmallIntegerField(default=1, help_text="that everyone should have finished")
    hides_answers = models.BooleanField(default=False, help_text="from whoever has not finished that pass")
    organiser = models.ForeignKey(User, models.PROTECT, related_name="+")
    minutes = models.ForeignKey(Scope, models.SET_NULL, null=True, blank=True, related_name="+")
    cancelled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(pass_number__range=(1, 3)), name="meeting_asks_for_a_pass")
        ]
        indexes = [models.Index(fields=["library", "day"], name="meetings_by_day")]

    def get_absolute_url(self) -> str:
        return reverse("meetings:meeting", args=[self.pk])

    @property
    def is_ahead(self) -> bool:
        """Until its day is over."""
        return not self.cancelled and self.day >= timezone.localdate()

    @property
    def when(self) -> str:
        day = format_date(self.day, "l j F" if self.day.year == timezone.localdate().year else "l j F Y")
        return day if self.time is None else f"{day}, {self.time:%H:%M}"
