from django.db import models


class Kind(models.TextChoices):
    PAPER = "paper"
    NOTE = "note"
    TEXT = "text"
    HIGHLIGHT = "highlight"
    PAGE = "page"


class Entry(models.Model):
    """One searchable thing. Entries are derived data: the rooms that own the things write them again on a rebuild.

    SQLite loses a table's triggers when a migration remakes it, so wrap a change to this model in the engine's
    `uninstall` and `install`.
    """

    id = models.BigAutoField(primary_key=True)
    library = models.ForeignKey("teams.Library", models.CASCADE, related_name="+", db_index=False)
    # Without a scope, every member of the library finds it.
    scope = models.ForeignKey("teams.Scope", models.CASCADE, related_name="+", null=True)
    # Papers lie in a later room, so this is no foreign key.
    paper_id = models.UUIDField(null=True, db_index=True)
    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(max_length=200, unique=True)
    url = models.TextField()
    label = models.TextField()
    title = models.TextField()
    title_terms = models.TextField()
    body_terms = models.TextField()
    body = models.TextField()
