from django.db import migrations

from ._first_release import settled


def settle(apps, schema_editor):
    tables = apps.get_model("results", "ResultsTable").objects
    # One at a time, since a grid can be large and SQLite must not be written to under an open cursor.
    for pk, title, abstract, is_example in list(
        tables.values_list("pk", "reading__paper__title", "reading__paper__abstract", "reading__is_example")
    ):
        table = tables.get(pk=pk)
        states = [*table.snapshots.order_by("created_at"), table]
        known = {"was_edited": table.version > 1, "about": f"{title} {abstract}", "is_example": is_example}
        for state, content in zip(states, settled([each.content for each in states], **known), strict=True):
            type(state).objects.filter(pk=state.pk).update(content=content)


class Migration(migrations.Migration):
    dependencies = [("results", "0001_initial")]

    operations = [migrations.RunPython(settle, migrations.RunPython.noop)]
