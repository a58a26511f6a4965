from django.db import migrations
from django.db.models import Q

# Of formulas, prices, references to equations, and pictures, which may give their width.
SIGNS = ("$", "\\", "```math", "~~~math", "/attachments/")


def mark_as_outdated(apps, schema_editor):
    with_signs = Q(*(("body__contains", sign) for sign in SIGNS), _connector=Q.OR)
    apps.get_model("texts", "Text").objects.filter(with_signs).update(rendered=False)


class Migration(migrations.Migration):
    dependencies = [("texts", "0005_merged_saves")]

    operations = [migrations.RunPython(mark_as_outdated, migrations.RunPython.noop)]
