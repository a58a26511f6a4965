from datetime import timedelta

from django.utils import timezone

from notes.team.meetings.actions import save_meeting
from notes.team.meetings.models import Meeting
from readings.teams.access import Viewer


def make_meeting(user, paper, *, in_days=7, **fields):
    day = timezone.localdate() + timedelta(days=in_days)
    meeting = Meeting(library_id=paper.library_id, paper=paper, organiser=user, day=day, **fields)
    save_meeting(viewer=Viewer.of(user), meeting=meeting)
    return meeting
