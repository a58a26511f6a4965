from django.db import migrations

from notes.evidence.results.earlier import settle_confirmation


def settle(apps, schema_editor):
    tables = apps.get_model("results", "ResultsTable").objects.select_related("reading__paper")
    # One at a time, since a grid can be large and SQLite must not be written to under an open cursor.
    settle_confirmation(tables.get(pk=pk) for pk in list(tables.values_list("pk", flat=True)))


class Migration(migrations.Migration):
    dependencies = [("results", "0001_initial")]

    operations = [migrations.RunPython(settle, migrations.RunPython.noop)]
