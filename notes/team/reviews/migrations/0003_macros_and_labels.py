from django.db import migrations
from django.db.models import Q

from notes.writing import markup


def render_again(apps, schema_editor):
    """Those that may have a formula, a price or a reference to an equation."""
    comments = apps.get_model("reviews", "Comment").objects
    for pk, body in list(comments.filter(Q(body__contains="$") | Q(body__contains="\\")).values_list("pk", "body")):
        comments.filter(pk=pk).update(html=markup.render_within_deadline(body).html)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0002_render_footnotes_and_callouts")]

    operations = [migrations.RunPython(render_again, migrations.RunPython.noop)]
