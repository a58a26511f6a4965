from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from readings.pdf.geometry import Rect
from readings.pdf.model import DAMAGED
from readings.sources.people import OTHERS, Name, byline, cited_name, credited
from readings.teams.models import Identified, Library, User

SHORT_WAIT_SECONDS = 60


class Tag(models.Model):
    library = models.ForeignKey(Library, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["library", "name"], name="one_tag_per_name")]


class Paper(Identified):
    class State(models.TextChoices):
        """How far the jobs have got with this paper."""

        FINDING = "finding", "Looking up its details"
        DOWNLOADING = "downloading", "Fetching the PDF"
        EXTRACTING = "extracting", "Reading the PDF"
        READY = "ready"
        FAILED = "failed"

    SETTLED = (State.READY, State.FAILED)

    library = models.ForeignKey(Library, models.CASCADE, related_name="papers")
    title = models.TextField(blank=True)
    # Whole names, to show and to search. A work that has no authors has its editors here.
    authors = models.JSONField(default=list, blank=True)
    # A sources.people.Names. Empty where only whole names are known, as from arXiv.
    names = models.JSONField(default=dict, blank=True)
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    venue = models.TextField(blank=True)
    abstract = models.TextField(blank=True)
    arxiv_id = models.CharField(max_length=40, blank=True)
    # The version that is read, or was asked for; and the newest that arXiv had when it was last asked.
    arxiv_version = models.PositiveSmallIntegerField(null=True, blank=True)
    latest_version = models.PositiveSmallIntegerField(null=True, blank=True)
    # Where a newer version came with another title: that title, and the one that the paper had until then.
    latest_title = models.TextField(blank=True)
    former_title = models.TextField(blank=True)
    doi = models.CharField(max_length=300, blank=True)
    # For citing it: a BibTeX entry type, and where it appeared.
    kind = models.CharField(max_length=40, default="misc")
    volume = models.TextField(blank=True)
    issue = models.TextField(blank=True)
    pages = models.TextField(blank=True)
    publisher = models.TextField(blank=True)
    url = models.URLField(max_length=2000, blank=True)
    # What a bibliography said beyond the fields above, and how it spelt those, as TeX by BibTeX's field names.
    bibtex_fields = models.JSONField(default=dict, blank=True)
    categories = models.JSONField(default=list, blank=True)
    code_url = models.URLField(max_length=500, blank=True)
    reviews_url = models.URLField(max_length=500, blank=True)
    cite_key = models.CharField(max_length=200, blank=True)
    # Further keys that may be in somebody's manuscript, with spaces between them.
    other_keys = models.TextField(blank=True)
    withdrawn = models.BooleanField(default=False)
    tags = models.ManyToManyField(Tag, related_name="papers", blank=True)
    # Names of the fields that a reader corrected; nothing fetched or extracted overwrites those.
    corrected = models.JSONField(default=list, blank=True)

    # The title, folded for matching and sorting. Empty while a file's name stands in for the title.
    title_key = models.CharField(max_length=300, blank=True)

    file = models.ForeignKey("PaperFile", models.SET_NULL, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=12, choices=State.choices, default=State.READY)
    problem = models.TextField(blank=True)
    # The back-off: how often in a row a service has failed this paper, and when it is asked again.
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True)
    # The lookup under way is a reader's check for a newer version.
    wants_latest = models.BooleanField(default=False)

    imported = models.BooleanField(default=False)
    added_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    added_at = models.DateTimeField(default=timezone.now)
    trashed_at = models.DateTimeField(null=True, blank=True)
    # A merged paper is also marked as trashed, so that one condition keeps both out of lists.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["library", "arxiv_id"],
                condition=~Q(arxiv_id="") & Q(merged_into=None),
                name="one_paper_per_arxiv_id",
            ),
            # No such rule holds for DOIs: chapters carry their book's.
        ]
        indexes = [
            models.Index(fields=["library", "trashed_at", "imported", "added_at"], name="papers_by_shelf"),
            models.Index(fields=["library", "trashed_at", "added_at"], name="papers_by_date"),
            models.Index(fields=["library", "year", "added_at"], name="papers_by_year"),
            models.Index(fields=["library", "id"], condition=Q(trashed_at__isnull=False), name="papers_in_the_trash"),
            models.Index(fields=["library", "title_key"], name="papers_by_title"),
            models.Index(fields=["library", "arxiv_id"], name="papers_by_arxiv_id"),
            models.Index(fields=["library", "doi"], name="papers_by_doi"),
            models.Index(fields=["library", "cite_key"], name="papers_by_cite_key"),
            models.Index(fields=["library"], condition=~Q(other_keys=""), name="papers_with_other_keys"),
            # SQLite would pass over a whole index, in which nearly all values are the same.
            models.Index(fields=["merged_into"], condition=Q(merged_into__isnull=False), name="merged_papers"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="papers_to_fetch"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("desk:paper", args=[self.pk])

    def become(self, state: "Paper.State", problem: str = "") -> None:
        """Move on, with a fresh back-off. In the two states that need a service, the paper is due at once."""
        self.state, self.problem, self.attempts, self.wants_latest = state, problem, 0, False
        self.due_at = timezone.now() if state in (self.State.FINDING, self.State.DOWNLOADING) else None

    @property
    def name(self) -> str:
        """What to call the paper, also before its details have arrived."""
        return self.title or (f"arXiv:{self.arxiv_id}" if self.arxiv_id else self.doi) or "Untitled paper"

    @property
    def people(self) -> list[Name]:
        """Those whom it is cited by."""
        return list(credited(self.names)) or [{"unsplit": name} for name in self.authors]

    @property
    def byline(self) -> str:
        return byline(self.authors, self.names)

    @property
    def long_byline(self) -> str:
        return byline(self.authors, self.names, most=13)

    @property
    def has_more_authors(self) -> bool:
        """Its source ended the list with "and others"."""
        return OTHERS in credited(self.names)

    @property
    def cited_as(self) -> str:
        """As in "Van Gool" or "Vaswani et al."; empty where nobody is named."""
        people = self.people
        return f"{cited_name(people[0])}{' et al.' if people[1:] else ''}" if self.authors else ""

    @cached_property
    def lines_with_maths(self) -> dict[str, str]:
        """Its PDF's captions and sentences about exhibits, as printed and with their formulas in TeX."""
        found = FileMaths.objects.filter(file=self.file_id).values_list("found__lines", flat=True)
        return dict(found.first() or ()) if self.file_id else {}

    @property
    def withdrawal(self) -> str:
        """A label. It is arXiv that says so, which speaks only for the preprint of a published paper."""
        return ("Preprint withdrawn" if self.doi or self.venue else "Withdrawn") if self.withdrawn else ""

    @property
    def withdrawal_notice(self) -> str:
        what = "The preprint of this paper" if self.doi or self.venue else "This paper"
        return f"{what} was withdrawn." if self.withdrawn else ""

    @property
    def cite_keys(self) -> list[str]:
        return [*filter(None, [self.cite_key]), *self.other_keys.split()]

    @property
    def busy(self) -> bool:
        return self.state not in self.SETTLED

    @property
    def progress(self) -> str:
        """Changes whenever the jobs have something new to show."""
        long_wait = f"-{self.due_at:%H%M%S}" if self.due_at and self.seconds_to_wait > SHORT_WAIT_SECONDS else ""
        return f"{self.state}-{bool(self.problem):d}{long_wait}"

    @property
    def seconds_to_wait(self) -> float:
        return (self.due_at - timezone.now()).total_seconds() if self.due_at else 0

    @property
    def extraction_failed(self) -> bool:
        return bool(self.file and self.file.problem and not self.file.extraction)

    @property
    def identified(self) -> bool:
        return bool(self.title_key)

    @property
    def lacks_version(self) -> bool:
        """A version was asked for that arXiv does not have."""
        return bool(self.latest_version and (self.arxiv_version or 0) > self.latest_version)


class PaperFile(Identified):
    """One PDF of a paper. Its bytes are stored under their SHA-256 and never change."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="files")
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    arxiv_version = models.PositiveSmallIntegerField(null=True, blank=True)
    pages = models.PositiveIntegerField(null=True, blank=True)
    # Extraction.to_json() without the pages' text, which goes to the search index.
    extraction = models.JSONField(default=dict, blank=True)
    # What readers corrected in the extraction, by field; it lies over it and survives a new one.
    corrections = models.JSONField(default=dict, blank=True)
    problem = models.TextField(blank=True)
    # The other paper that an upload looks like, in words. Until a member has answered, the file is not used.
    doubt = models.TextField(blank=True)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paper", "sha256"], name="one_copy_of_a_file")]

    @property
    def damaged(self) -> bool:
        return self.problem.startswith(DAMAGED)

    @property
    def storage_name(self) -> str:
        return f"pdf/{self.sha256[:2]}/{self.sha256}.pdf"

    def turn_of(self, exhibit: "Exhibit") -> int:
        """Degrees clockwise that set it upright. This goes by its place, so it holds for a box that a reader drew."""
        turned = (one for one in self.extraction.get("exhibits", ()) if one.get("turn") and one["page"] == exhibit.page)
        box = Rect(*exhibit.box or (0, 0, 0, 0))
        return next((one["turn"] for one in turned if Rect(*one["box"]).holds_centre_of(box)), 0)


class LatexSource(Identified):
    """The LaTeX from which one PDF was made, or why it is not here. Its bytes are stored under their SHA-256."""

    class State(models.TextChoices):
        WANTED = "wanted", "To be fetched from arXiv"
        STORED = "stored"
        ABSENT = "absent", "arXiv has none to give"
        FAILED = "failed", "arXiv could not be asked"
        REMOVED = "removed", "Removed by a member, so it is not fetched again"

    file = models.OneToOneField(PaperFile, models.CASCADE, related_name="source")
    state = models.CharField(max_length=10, choices=State.choices, default=State.STORED)
    sha256 = models.CharField(max_length=64, blank=True)
    size = models.PositiveBigIntegerField(default=0)
    # The file's name. Empty for a source that came from arXiv.
    uploaded_as = models.CharField(max_length=200, blank=True)
    problem = models.TextField(blank=True)
    # The back-off, as a paper has it. One that failed is due only if its cause may pass, and then waits to be opened.
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=(Q(state="stored") & ~Q(sha256="")) | (~Q(state="stored") & Q(sha256="")),
                name="only_a_stored_source_has_bytes",
            )
        ]
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="sources_to_fetch")]

    def become(self, state: "LatexSource.State", problem: str = "") -> None:
        """Move on, with no bytes and a fresh back-off. One that is wanted is due at once."""
        self.state, self.problem, self.attempts = state, problem, 0
        self.sha256, self.size, self.uploaded_as = "", 0, ""
        self.due_at = timezone.now() if state == self.State.WANTED else None

    def take(self, sha256: str, size: int, uploaded_as: str = "") -> None:
        self.become(self.State.STORED)
        self.sha256, self.size, self.uploaded_as = sha256, size, uploaded_as

    @property
    def storage_name(self) -> str:
        return f"latex/{self.sha256[:2]}/{self.sha256}"


class CloseReading(models.Model):
    """What a job finds in one PDF and its LaTeX source. Its primary key is that of the file."""

    derived = True

    # The source that it was read with, or is about to be; empty for the PDF alone.
    source_sha256 = models.CharField(max_length=64, blank=True)
    pending = models.BooleanField(default=True)
    read_at = models.DateTimeField(null=True, blank=True)
    problem = models.TextField(blank=True)

    class Meta:
        abstract = True


class FileMaths(CloseReading):
    """The maths of one PDF. It has a row of its own because it is large, and most pages do without it."""

    file = models.OneToOneField(PaperFile, models.CASCADE, primary_key=True, related_name="maths")
    # Maths.to_json(). It stays while a new reading is pending.
    found = models.JSONField(default=dict, blank=True)
    # How many numbered equations the PDF has, and how many of them have their TeX.
    equations = models.PositiveIntegerField(default=0)
    matched = models.PositiveIntegerField(default=0)


class Exhibit(Identified):
    """A figure, table or algorithm. One that a reader named by hand may have no file, page or box."""

    class Kind(models.TextChoices):
        FIGURE = "figure"
        TABLE = "table"
        ALGORITHM = "algorithm"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="exhibits")
    file = models.ForeignKey(PaperFile, models.SET_NULL, null=True, blank=True, related_name="exhibits")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    label = models.CharField(max_length=40)
    caption = models.TextField(blank=True)
    page = models.PositiveIntegerField(null=True, blank=True)
    # Left, top, right and bottom, as fractions of the page.
    box = models.JSONField(null=True, blank=True)
    mentions = models.JSONField(default=list, blank=True)
    corrected = models.JSONField(default=list, blank=True)
    hidden = models.BooleanField(default=False)

    class Meta:
        ordering = ["page", "kind", "label"]
        constraints = [models.UniqueConstraint(fields=["paper", "kind", "label"], name="one_exhibit_per_label")]

    @property
    def name(self) -> str:
        return f"{self.get_kind_display()} {self.label}"

    @property
    def image_url(self) -> str:
        """The cropped picture's address, which changes with the box; empty where there is none."""
        if not (self.file_id and self.box):
            return ""
        version = "-".join(f"{edge:.3f}" for edge in self.box)
        return f"{reverse('papers:exhibit_image', args=[self.pk])}?v={self.file_id.hex[:6]}-{self.page}-{version}"
