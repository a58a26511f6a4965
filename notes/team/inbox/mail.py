"""A notice as an e-mail. It is worded only when it is sent, so that what has become private meanwhile stays in."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone
from django_tasks import task

from notes.team.inbox.models import Notice
from notes.team.inbox.queries import my_notices
from notes.writing.markup import lines
from notes.writing.texts import excerpts
from readings.teams.access import Viewer
from readings.teams.mail import RETRY_MINUTES


@task()
def mail_notice(notice_id: int, attempt: int = 0) -> None:
    notice = Notice.objects.filter(pk=notice_id, unread=True, user__wants_email=True, user__is_active=True).first()
    if notice is None or not my_notices(Viewer.of(notice.user)).filter(pk=notice_id).exists():
        return
    event = notice.event
    subject, excerpt = excerpts.in_words(Viewer.of(notice.user), [lines.cut(event.subject, 120), event.excerpt])
    headline = " ".join(f"{event.actor.name} {notice.verb} “{subject}”".split())
    link = settings.PUBLIC_URL + reverse("inbox:open", args=[notice.pk])
    paragraphs = [f"{headline}.", excerpt, link, "You can turn these e-mails off on your account page."]
    try:
        send_mail(headline, "\n\n".join(filter(None, paragraphs)), None, [notice.user.email])
    except OSError:  # smtplib's errors are among these.
        if attempt == len(RETRY_MINUTES):
            raise
        later = timezone.now() + timedelta(minutes=RETRY_MINUTES[attempt])
        mail_notice.using(run_after=later).enqueue(notice_id, attempt + 1)
