from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.db import transaction

from readings.teams.models import Role, User


class PlainLabels(forms.BaseForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


def _free_address(email: str, user: User) -> str:
    if email and User.objects.filter(email__iexact=email).exclude(pk=user.pk).exists():
        raise forms.ValidationError("Another account has this address.")
    return email.lower()


class NewAccountForm(PlainLabels, UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "full_name", "email"]
        labels = {"full_name": "Your name (optional)", "email": "E-mail (optional)"}
        help_texts = {"username": "You sign in with it, and teammates @mention you by it."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_email(self) -> str:
        return _free_address(self.cleaned_data["email"], self.instance)


class AccountForm(PlainLabels, forms.ModelForm):  # type: ignore[type-arg]
    current_password = forms.CharField(
        required=False,
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
        help_text="Needed only to change the address, because a password can be reset through it.",
    )

    class Meta:
        model = User
        fields = ["full_name", "email", "current_password", "wants_email"]
        labels = {"full_name": "Your name", "email": "E-mail", "wants_email": "Send me what reaches my inbox by e-mail"}

    def __init__(self, *args: Any, sends_email: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not sends_email:
            del self.fields["wants_email"]
        if not self.instance.has_usable_password():
            del self.fields["current_password"]
            self.fields["email"].disabled = True

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        return _free_address(email, self.instance) if "email" in self.changed_data else email

    def clean_current_password(self) -> None:
        # Through allauth, so that wrong guesses count against the login limits.
        password = self.cleaned_data["current_password"]
        if "email" in self.changed_data and not (password and get_adapter().reauthenticate(self.instance, password)):
            raise forms.ValidationError("Type your current password to change the address.")

    @transaction.atomic
    def save(self, commit: bool = True) -> User:
        user: User = super().save()
        # allauth remembers former addresses, and would still send reset links to them.
        EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
        return user


class LibraryForm(PlainLabels, forms.Form):
    name = forms.CharField(max_length=100)


class InvitationForm(PlainLabels, forms.Form):
    role = forms.ChoiceField(label="Invite as", choices=Role.choices, initial=Role.MEMBER)
    days = forms.TypedChoiceField(
        label="Link lasts", choices=[(1, "A day"), (7, "A week"), (30, "30 days")], coerce=int, initial=7
    )
    email = forms.EmailField(label="E-mail (optional)", max_length=254, required=False)
    reusable = forms.BooleanField(label="One link for many people", required=False)
