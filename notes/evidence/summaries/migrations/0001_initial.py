import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("passes", "0001_initial"),
        ("teams", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "reading",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="passes.reading",
                    ),
                ),
                ("template", models.TextField(blank=True)),
                ("dismissed", models.JSONField(blank=True, default=list)),
                ("stated_verdict", models.CharField(blank=True, max_length=10)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("code_url", models.URLField(blank=True, max_length=500, verbose_name="link to the code")),
                ("no_code", models.BooleanField(default=False, verbose_name="there is no code")),
                ("bytes_needed", models.PositiveBigIntegerField(blank=True, null=True)),
                ("bytes_available", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "tokens",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                    ),
                ),
                (
                    "heads",
                    models.PositiveIntegerField(
                        default=16,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "batch",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "layers",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                (
                    "bytes_each",
                    models.PositiveIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(16),
                        ],
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SummaryTemplate",
            fields=[
                (
                    "library",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary_template",
                        serialize=False,
                        to="teams.library",
                    ),
                ),
                ("body", models.TextField()),
            ],
        ),
    ]
