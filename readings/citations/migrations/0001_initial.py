import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("papers", "0001_initial"),
        ("teams", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Work",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.TextField(blank=True)),
                ("authors", models.JSONField(blank=True, default=list)),
                ("year", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("venue", models.TextField(blank=True)),
                ("arxiv_id", models.CharField(blank=True, max_length=40)),
                ("doi", models.CharField(blank=True, max_length=300)),
                ("shelved", models.BooleanField(default=False, help_text="it has a paper, which is not in the trash")),
                ("cited", models.IntegerField(default=0, help_text="by how many shelved papers")),
                ("is_survey", models.BooleanField(default=False)),
                ("title_key", models.CharField(blank=True, max_length=200)),
                ("head_key", models.CharField(blank=True, max_length=200)),
                ("tail_key", models.CharField(blank=True, max_length=200)),
                (
                    "apart_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="citations.work",
                    ),
                ),
                (
                    "library",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="teams.library",
                    ),
                ),
                (
                    "paper",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="work",
                        to="papers.paper",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reference",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.TextField(blank=True)),
                ("authors", models.JSONField(blank=True, default=list)),
                ("year", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("venue", models.TextField(blank=True)),
                ("arxiv_id", models.CharField(blank=True, max_length=40)),
                ("doi", models.CharField(blank=True, max_length=300)),
                ("position", models.PositiveIntegerField(blank=True, null=True)),
                ("key", models.CharField(blank=True, max_length=40)),
                ("raw", models.TextField(blank=True)),
                ("mentions", models.JSONField(blank=True, default=list)),
                ("edited", models.BooleanField(default=False, help_text="a reader added, corrected or removed it")),
                ("pinned", models.BooleanField(default=False, help_text="a reader decided which work it is")),
                (
                    "paper",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="references",
                        to="papers.paper",
                    ),
                ),
                (
                    "work",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="references",
                        to="citations.work",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="work",
            index=models.Index(fields=["arxiv_id", "library"], name="works_by_arxiv_id"),
        ),
        migrations.AddIndex(
            model_name="work",
            index=models.Index(fields=["doi", "library"], name="works_by_doi"),
        ),
        migrations.AddIndex(
            model_name="work",
            index=models.Index(fields=["title_key", "library"], name="works_by_title_key"),
        ),
        migrations.AddIndex(
            model_name="work",
            index=models.Index(fields=["head_key", "library"], name="works_by_head_key"),
        ),
        migrations.AddIndex(
            model_name="work",
            index=models.Index(fields=["tail_key", "library"], name="works_by_tail_key"),
        ),
        migrations.AddIndex(
            model_name="work",
            index=models.Index(
                condition=models.Q(("shelved", True)), fields=["library", "cited"], name="papers_by_citations"
            ),
        ),
        migrations.AddIndex(
            model_name="reference",
            index=models.Index(fields=["paper", "work"], name="references_of_a_paper"),
        ),
        migrations.AddIndex(
            model_name="reference",
            index=models.Index(fields=["work", "paper"], name="references_to_a_work"),
        ),
    ]
