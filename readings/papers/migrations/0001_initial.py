import django.db.models.deletion
import django.utils.timezone
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("teams", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Paper",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("title", models.TextField(blank=True)),
                ("authors", models.JSONField(blank=True, default=list)),
                ("year", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("venue", models.TextField(blank=True)),
                ("abstract", models.TextField(blank=True)),
                ("arxiv_id", models.CharField(blank=True, max_length=40)),
                ("arxiv_version", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("latest_version", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("doi", models.CharField(blank=True, max_length=300)),
                ("kind", models.CharField(default="misc", max_length=40)),
                ("volume", models.TextField(blank=True)),
                ("issue", models.TextField(blank=True)),
                ("pages", models.TextField(blank=True)),
                ("publisher", models.TextField(blank=True)),
                ("url", models.URLField(blank=True, max_length=2000)),
                ("categories", models.JSONField(blank=True, default=list)),
                ("code_url", models.URLField(blank=True, max_length=500)),
                ("reviews_url", models.URLField(blank=True, max_length=500)),
                ("cite_key", models.CharField(blank=True, max_length=200)),
                ("withdrawn", models.BooleanField(default=False)),
                ("corrected", models.JSONField(blank=True, default=list)),
                ("title_key", models.CharField(blank=True, max_length=300)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("finding", "Looking up its details"),
                            ("downloading", "Fetching the PDF"),
                            ("extracting", "Reading the PDF"),
                            ("ready", "Ready"),
                            ("failed", "Failed"),
                        ],
                        default="ready",
                        max_length=12,
                    ),
                ),
                ("problem", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("wants_latest", models.BooleanField(default=False)),
                ("imported", models.BooleanField(default=False)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("trashed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "added_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="papers", to="teams.library"
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="papers.paper",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PaperFile",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("sha256", models.CharField(max_length=64)),
                ("size", models.PositiveBigIntegerField()),
                ("arxiv_version", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("pages", models.PositiveIntegerField(blank=True, null=True)),
                ("extraction", models.JSONField(blank=True, default=dict)),
                ("corrections", models.JSONField(blank=True, default=dict)),
                ("problem", models.TextField(blank=True)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="papers.paper"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="paper",
            name="file",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="papers.paperfile",
            ),
        ),
        migrations.CreateModel(
            name="Exhibit",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("figure", "Figure"), ("table", "Table"), ("algorithm", "Algorithm")], max_length=10
                    ),
                ),
                ("label", models.CharField(max_length=40)),
                ("caption", models.TextField(blank=True)),
                ("page", models.PositiveIntegerField(blank=True, null=True)),
                ("box", models.JSONField(blank=True, null=True)),
                ("mentions", models.JSONField(blank=True, default=list)),
                ("corrected", models.JSONField(blank=True, default=list)),
                ("hidden", models.BooleanField(default=False)),
                (
                    "paper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exhibits", to="papers.paper"
                    ),
                ),
                (
                    "file",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="exhibits",
                        to="papers.paperfile",
                    ),
                ),
            ],
            options={
                "ordering": ["page", "kind", "label"],
            },
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tags", to="teams.library"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="paper",
            name="tags",
            field=models.ManyToManyField(blank=True, related_name="papers", to="papers.tag"),
        ),
        migrations.AddConstraint(
            model_name="paperfile",
            constraint=models.UniqueConstraint(fields=("paper", "sha256"), name="one_copy_of_a_file"),
        ),
        migrations.AddConstraint(
            model_name="exhibit",
            constraint=models.UniqueConstraint(fields=("paper", "kind", "label"), name="one_exhibit_per_label"),
        ),
        migrations.AddConstraint(
            model_name="tag",
            constraint=models.UniqueConstraint(fields=("library", "name"), name="one_tag_per_name"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["library", "trashed_at", "imported", "added_at"], name="papers_by_shelf"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["library", "trashed_at", "added_at"], name="papers_by_date"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["library", "year", "added_at"], name="papers_by_year"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("trashed_at__isnull", False)), fields=["library", "id"], name="papers_in_the_trash"
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["library", "title_key"], name="papers_by_title"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["library", "arxiv_id"], name="papers_by_arxiv_id"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["library", "doi"], name="papers_by_doi"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(fields=["library", "cite_key"], name="papers_by_cite_key"),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="papers_to_fetch"
            ),
        ),
        migrations.AddConstraint(
            model_name="paper",
            constraint=models.UniqueConstraint(
                condition=models.Q(models.Q(("arxiv_id", ""), _negated=True), ("merged_into", None)),
                fields=("library", "arxiv_id"),
                name="one_paper_per_arxiv_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="paper",
            constraint=models.UniqueConstraint(
                condition=models.Q(models.Q(("doi", ""), _negated=True), ("merged_into", None)),
                fields=("library", "doi"),
                name="one_paper_per_doi",
            ),
        ),
    ]
