from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from readings.papers.models import Paper
from readings.teams.models import Identified, Scope, User

# The one text of a free-standing note.
NOTE_BODY = "note.body"
LONGEST_SLOT = 100
LONGEST_EXCERPT = 300
LONGEST_NAME = 400


class Text(Identified):
    """One piece of prose. Its slot names the place in its reading or note, as in "answer.sentence"."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="texts", db_index=False)
    slot = models.CharField(max_length=LONGEST_SLOT)
    body = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(default=timezone.now)
    # The latest save of each recent page, as "PAGE.NUMBER", so that one which is sent again is not applied again.
    attempt = models.TextField(blank=True)

    # Derived from the body. The HTML has placeholders where links and embeds are filled in for each viewer.
    html = models.TextField(blank=True)
    excerpt = models.TextField(blank=True)
    # False between a save and its rendering, and so after a crash between the two.
    rendered = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "slot"], name="one_text_per_slot")]
        indexes = [models.Index(fields=["updated_at", "scope"], condition=Q(slot=NOTE_BODY), name="notes_by_edit")]


class Revision(Identified):
    text = models.ForeignKey(Text, models.CASCADE, related_name="revisions", db_index=False)
    body = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    # A save that started from an outdated version: kept here, never applied.
    conflicting = models.BooleanField(default=False)
    # It came from an editor, so that more typing may fold into it.
    typed = models.BooleanField(default=False, db_default=False)
    # Others typed in it beside its author.
    with_others = models.BooleanField(default=False, db_default=False)
    started_at = models.DateTimeField(default=timezone.now)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["text", "saved_at"], name="revisions_in_order")]


class Link(models.Model):
    """What `[[name]]` means in one text. It keeps its target when that is renamed; with none, it waits for one."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="links", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME, help_text="as typed")
    key = models.CharField(max_length=300, db_index=True, help_text="the name, folded like a paper's title")
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, blank=True, related_name="backlinks")
    note = models.ForeignKey(Scope, models.SET_NULL, null=True, blank=True, related_name="backlinks")
    sentence = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["text", "name"], name="one_link_per_name"),
            models.CheckConstraint(condition=Q(paper=None) | Q(note=None), name="link_has_at_most_one_target"),
        ]

    @property
    def identity(self) -> str:
        return f"paper:{self.paper_id}" if self.paper_id else f"note:{self.note_id}" if self.note_id else ""


class NoteName(models.Model):
    """An alias, or a title that a note has or once had, so that a link in a restored or pasted text finds it."""

    note = models.ForeignKey(Scope, models.CASCADE, related_name="names", db_index=False)
    folded = models.CharField(max_length=LONGEST_NAME, db_index=True)
    current = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["note", "folded"], name="each_name_once")]


class PaperName(models.Model):
    """A name under which a paper was linked to. It still leads there after the paper's title has been corrected."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=300, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "key"], name="each_paper_name_once")]


class Attachment(Identified):
    """An image or a PDF in a text. Whoever may see its scope may see it."""

    scope = models.ForeignKey(Scope, models.CASCADE, related_name="attachments")
    sha256 = models.CharField(max_length=64)
    extension = models.CharField(max_length=4)
    size = models.PositiveIntegerField()
    added_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("texts:attachment", args=[self.pk])

    @property
    def content_type(self) -> str:
        return {"pdf": "application/pdf", "svg": "image/svg+xml"}.get(self.extension, f"image/{self.extension}")

    def markdown(self, words: str, title: str = "") -> str:
        """An image is shown, and a PDF is linked to. `title` has no quotation mark."""
        if self.extension == "pdf":
            return f"[{words or 'PDF'}]({self.get_absolute_url()})"
        quoted = f' "{title}"' if title else ""
        return f"![{words}]({self.get_absolute_url()}{quoted})"

    @property
    def storage_name(self) -> str:
        return f"attachments/{self.sha256[:2]}/{self.sha256}.{self.extension}"
