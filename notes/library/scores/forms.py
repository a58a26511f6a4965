from django import forms

from notes.library.scores.joining import Kind
from notes.library.scores.keys import LONGEST_KEY


class AnswerForm(forms.Form):
    kind = forms.TypedChoiceField(choices=[(kind.value, kind.value) for kind in Kind], coerce=Kind)
    one = forms.CharField(max_length=LONGEST_KEY)
    other = forms.CharField(max_length=LONGEST_KEY)
    one_name = forms.CharField()
    other_name = forms.CharField()
    same = forms.NullBooleanField()
