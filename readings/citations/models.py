from django.db import models
from django.db.models import Q

from readings.citations.matching import KEY_LENGTH, Identity, is_survey
from readings.papers.models import Paper
from readings.teams.models import Library

DETAILS = ("title", "authors", "year", "venue", "arxiv_id", "doi")
KEYS = ("arxiv_id", "doi", "title_key", "head_key", "tail_key")


class Described(models.Model):
    title = models.TextField(blank=True)
    authors = models.JSONField(default=list, blank=True)
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    venue = models.TextField(blank=True)
    arxiv_id = models.CharField(max_length=40, blank=True)
    doi = models.CharField(max_length=300, blank=True)

    class Meta:
        abstract = True

    @property
    def name(self) -> str:
        return work_name(self.title, self.arxiv_id, self.doi)


def work_name(title: str, arxiv_id: str, doi: str) -> str:
    return title or (f"arXiv:{arxiv_id}" if arxiv_id else doi) or "Untitled paper"


def identity_of(described: Described | Paper) -> Identity:
    return Identity.of(described.title, described.authors, described.year, described.arxiv_id, described.doi)


class Work(Described):
    """Anything that a library cites or holds. Each paper has one, so references are matched against works alone."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="+", db_index=False)
    paper = models.OneToOneField(Paper, models.SET_NULL, null=True, blank=True, related_name="work")
    # The work that a reader said this is not, however alike the two look.
    apart_from = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    shelved = models.BooleanField(default=False, help_text="it has a paper, which is not in the trash")
    cited = models.IntegerField(default=0, help_text="by how many shelved papers")
    is_survey = models.BooleanField(default=False)
    title_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    head_key = models.CharField(max_length=KEY_LENGTH, blank=True)
    tail_key = models.CharField(max_length=KEY_LENGTH, blank=True)

    class Meta:
        # No full index starts with the library: SQLite would prefer it to a long list of keys, and read it all.
        indexes = [
            *(models.Index(fields=[key, "library"], name=f"works_by_{key}") for key in KEYS),
            models.Index(fields=["library", "cited"], condition=Q(shelved=True), name="papers_by_citations"),
        ]

    def describe(self, source: Described | Paper, *, overwrite: bool) -> bool:
        """Take the details that the source has: all of them, or those missing here. Says whether any changed."""
        given = {name: getattr(source, name) for name in DETAILS}
        taken = {
            name: value
            for name, value in given.items()
            if value != getattr(self, name) and (overwrite or (value and not getattr(self, name)))
        }
        for name, value in taken.items():
            setattr(self, name, value)
        if taken:
            keys = identity_of(self).keys
            self.title_key, self.head_key, self.tail_key = (keys.get(name, "") for name in KEYS[2:])
            self.is_survey = is_survey(self.title, self.venue)
        return bool(taken)


class Reference(Described):
    """An entry in a paper's reference list, as printed or as a reader corrected it."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="references", db_index=False)
    # None once a reader removed it: the row stays, so that a new extraction does not bring it back.
    work = models.ForeignKey(Work, models.CASCADE, null=True, blank=True, related_name="references", db_index=False)
    # Its place in the PDF's list, from 1; None if it is not there.
    position = models.PositiveIntegerField(null=True, blank=True)
    key = models.CharField(max_length=40, blank=True)
    raw = models.TextField(blank=True)
    # The citing sentences, as {"sentence", "page"}.
    mentions = models.JSONField(default=list, blank=True)
    edited = models.BooleanField(default=False, help_text="a reader added, corrected or removed it")
    pinned = models.BooleanField(default=False, help_text="a reader decided which work it is")

    class Meta:
        indexes = [
            models.Index(fields=["paper", "work"], name="references_of_a_paper"),
            models.Index(fields=["work", "paper"], name="references_to_a_work"),
        ]
