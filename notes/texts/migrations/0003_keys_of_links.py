from typing import Any

from django.db import migrations
from django.db.models import Q

from notes.texts.targets import waiting_key


def make_keys_again(apps: Any, schema_editor: Any) -> None:
    """A link that waits for its target is found by its key, in which "#" starts a heading and "+" counts."""
    model = apps.get_model("texts", "Link")
    links = list(model.objects.filter(Q(name__contains="#") | Q(name__contains="+")).only("name"))
    for link in links:
        link.key = waiting_key(link.name)
    model.objects.bulk_update(links, ["key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("texts", "0002_render_footnotes_and_callouts")]

    operations = [migrations.RunPython(make_keys_again, migrations.RunPython.noop)]
