import re

from django.db import migrations, models

# The beginning of a formula, or of a link's identity, that an excerpt was cut in.
STUMP = re.compile(r"\s*(?:\$[^$]*[\\_^{][^$]*|\b(?:paper|note):[0-9a-f-]{0,35})…$")


def drop_stumps(apps, schema_editor):
    events = apps.get_model("inbox", "Event").objects
    for pk, excerpt in list(events.filter(excerpt__endswith="…").values_list("pk", "excerpt")):
        stump = STUMP.search(excerpt)
        if stump and ("$" not in stump[0] or excerpt.count("$") % 2):
            events.filter(pk=pk).update(excerpt=excerpt[: stump.start()] + "…")


class Migration(migrations.Migration):
    dependencies = [("inbox", "0001_initial")]

    operations = [
        migrations.AlterField("event", "excerpt", models.TextField(blank=True)),
        migrations.RunPython(drop_stumps, migrations.RunPython.noop),
    ]
