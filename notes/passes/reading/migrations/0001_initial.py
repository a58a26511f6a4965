import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("papers", "0001_initial"),
        ("teams", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "scope",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="reading",
                        serialize=False,
                        to="teams.scope",
                    ),
                ),
                (
                    "goal",
                    models.CharField(
                        choices=[("know", "know what it is"), ("use", "use it"), ("build", "build on or review it")],
                        default="know",
                        max_length=10,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("to_read", "To read"),
                            ("pass1", "Pass 1"),
                            ("pass2", "Pass 2"),
                            ("pass3", "Pass 3"),
                            ("waiting", "Waiting"),
                            ("done", "Done"),
                        ],
                        default="to_read",
                        max_length=10,
                    ),
                ),
                ("passes_done", models.PositiveSmallIntegerField(default=0)),
                ("current_pass", models.PositiveSmallIntegerField(default=1)),
                ("decision", models.CharField(blank=True, max_length=20)),
                (
                    "verdict",
                    models.CharField(
                        blank=True, choices=[("yes", "Yes"), ("in_part", "In part"), ("no", "No")], max_length=10
                    ),
                ),
                ("position", models.JSONField(blank=True, default=dict)),
                ("is_example", models.BooleanField(default=False)),
                ("active", models.BooleanField(default=True)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("listed", models.BooleanField(default=True, help_text="active, and its paper is not in the trash")),
                (
                    "category",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("architecture", "Architecture"),
                            ("training", "Training method"),
                            ("theory", "Theory"),
                            ("application", "Application"),
                            ("analysis", "Analysis"),
                            ("benchmark", "Benchmark"),
                            ("system", "System"),
                            ("survey", "Survey"),
                            ("other", "Other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("sentence", models.TextField(blank=True)),
                (
                    "key_exhibit",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="papers.exhibit",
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
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="readings",
                        to="papers.paper",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="readings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pass",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("seconds", models.PositiveIntegerField(default=0)),
                ("decision", models.CharField(blank=True, max_length=20)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "reading",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passes",
                        to="passes.reading",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("prompt", models.CharField(max_length=30)),
                ("choice", models.CharField(max_length=20)),
                (
                    "reading",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="passes.reading",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Week",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("monday", models.DateField()),
                ("number", models.PositiveSmallIntegerField(help_text="of the pass")),
                ("seconds", models.PositiveIntegerField(default=0)),
                ("finished", models.PositiveIntegerField(default=0)),
                ("stopped", models.PositiveIntegerField(default=0)),
                (
                    "library",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="teams.library"
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="reading",
            index=models.Index(fields=["paper", "reader"], name="readings_of_a_paper"),
        ),
        migrations.AddIndex(
            model_name="reading",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["reader", "library", "stage", "touched_at"],
                name="by_stage",
            ),
        ),
        migrations.AddIndex(
            model_name="reading",
            index=models.Index(
                condition=models.Q(("listed", True)), fields=["reader", "library", "touched_at"], name="by_recency"
            ),
        ),
        migrations.AddIndex(
            model_name="reading",
            index=models.Index(
                condition=models.Q(("listed", True)), fields=["reader", "library", "stage", "queued_at"], name="by_turn"
            ),
        ),
        migrations.AddConstraint(
            model_name="reading",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True)), fields=("paper", "reader"), name="one_active_reading"
            ),
        ),
        migrations.AddConstraint(
            model_name="reading",
            constraint=models.CheckConstraint(
                condition=models.Q(("passes_done__lte", 3)), name="reading_has_at_most_three_passes"
            ),
        ),
        migrations.AddConstraint(
            model_name="pass",
            constraint=models.UniqueConstraint(fields=("reading", "number"), name="each_pass_once"),
        ),
        migrations.AddConstraint(
            model_name="pass",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 3))), name="pass_is_one_of_three"
            ),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(fields=("reading", "prompt"), name="one_answer_per_prompt"),
        ),
        migrations.AddConstraint(
            model_name="week",
            constraint=models.UniqueConstraint(
                fields=("reader", "library", "monday", "number"), name="one_tally_per_week"
            ),
        ),
    ]
