from typing import Any

from django.db import migrations
from django.db.models import Q

from notes.writing.texts.targets import folded, split_heading, waiting_key


def make_keys_again(apps: Any, schema_editor: Any) -> None:
    """A link that waits for its target is found by its key, in which "#" starts a heading and "+" counts."""
    model = apps.get_model("texts", "Link")
    links = list(model.objects.filter(Q(name__contains="#") | Q(name__contains="+")).only("name"))
    for link in links:
        link.key = waiting_key(link.name)
    model.objects.bulk_update(links, ["key"], batch_size=500)


def aim_at_headings(apps: Any, schema_editor: Any) -> None:
    """`[[#Heading]]` leads into its own note, and `[[Note#Heading]]` into its writer's oldest note of that title."""
    waiting = apps.get_model("texts", "Link").objects.filter(name__contains="#", note=None, paper=None)
    names = apps.get_model("texts", "NoteName").objects.filter(current=True, note__trashed_at=None)
    for link in list(waiting.select_related("text__scope").defer("text__body", "text__html")):
        (title, heading), source = split_heading(link.name), link.text.scope
        if heading and title:
            own = names.filter(folded=folded(title), note__library=source.library_id, note__author=source.author_id)
            own = own.filter(note__shared=True) if source.team_editable else own
            link.note_id = own.order_by("note__created_at").values_list("note_id", flat=True).first()
        elif heading and source.kind == "note":
            link.note_id = source.pk
        link.save(update_fields=["note"])


class Migration(migrations.Migration):
    dependencies = [("texts", "0002_render_footnotes_and_callouts")]

    operations = [migrations.RunPython(each, migrations.RunPython.noop) for each in (make_keys_again, aim_at_headings)]
