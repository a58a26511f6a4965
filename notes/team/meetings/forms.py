from datetime import date, timedelta
from typing import Any, cast

from django import forms
from django.utils import timezone

from notes.passes.method.passes import PASSES
from notes.team.meetings.models import Meeting
from notes.team.meetings.queries import readers_of
from readings.teams.models import User

FURTHEST = timedelta(days=5 * 366)


class PersonField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: User) -> str:
        return obj.name


class MeetingForm(forms.ModelForm):  # type: ignore[type-arg]
    presenter = PersonField(queryset=None, required=False, empty_label="Nobody yet")
    pass_number = forms.TypedChoiceField(
        label="Everyone should finish",
        choices=[(number, f"Pass {number}: {rules.name}") for number, rules in PASSES.items()],
        coerce=int,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Meeting
        fields = ["day", "time", "presenter", "pass_number", "hides_answers"]
        widgets = {
            "day": forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d"),
            "time": forms.TimeInput(attrs={"type": "time"}, format="%H:%M"),
        }
        help_texts = {"hides_answers": ""}

    def __init__(self, data: Any = None, *, instance: Meeting) -> None:
        super().__init__(data, instance=instance)
        cast(PersonField, self.fields["presenter"]).queryset = readers_of(instance.library_id)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if abs(day - timezone.localdate()) > FURTHEST:
            raise forms.ValidationError("Choose a day within five years of today.")
        return day
