from django.db import migrations, models
from django.db.models import Q

# Of links and formulas.
SIGNS = ("[[", "$", "\\(", "\\[", "\\begin", "```math")


def mark_as_outdated(apps, schema_editor):
    with_signs = Q(*(("body__contains", sign) for sign in SIGNS), _connector=Q.OR)
    claimed_from = Q(slot="answer.contributions") & Q(body__regex=r"[*_`]|\]")
    apps.get_model("texts", "Text").objects.filter(with_signs | claimed_from).update(rendered=False)


class Migration(migrations.Migration):
    dependencies = [("texts", "0003_keys_of_links")]

    operations = [
        migrations.AlterField("text", "excerpt", models.TextField(blank=True)),
        migrations.RunPython(mark_as_outdated, migrations.RunPython.noop),
    ]
