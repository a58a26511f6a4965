import pytest


@pytest.fixture
def with_mail(settings, mailoutbox):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://papers.example.org"
    return mailoutbox
