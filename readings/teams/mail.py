"""E-mail, sent by a job so that no request waits for the mail server."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone
from django_tasks import task

RETRY_MINUTES = (1, 10, 60, 360)


def send_later(*, to: str, subject: str, body: str) -> None:
    """Does nothing where no mail server is set, or where there is no address."""
    if settings.SENDS_EMAIL and to:
        deliver.enqueue(to, " ".join(subject.split()), body)


@task()
def deliver(to: str, subject: str, body: str, attempt: int = 0) -> None:
    try:
        send_mail(subject, body, None, [to])
    except OSError:  # smtplib's errors are among these.
        if attempt == len(RETRY_MINUTES):
            raise
        later = timezone.now() + timedelta(minutes=RETRY_MINUTES[attempt])
        deliver.using(run_after=later).enqueue(to, subject, body, attempt + 1)
