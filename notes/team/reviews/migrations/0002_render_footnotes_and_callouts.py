from django.db import migrations
from django.db.models import Q

from notes.writing import markup

# Of footnotes, link definitions, callouts, marks, comments and quotations.
SIGNS = ("[^", "^[", "]:", "[!", "==", "%%", ">")


def render_again(apps, schema_editor):
    """Comments are few and short, and nothing else is derived from their HTML."""
    comments = apps.get_model("reviews", "Comment").objects
    with_signs = Q(*(("body__contains", sign) for sign in SIGNS), _connector=Q.OR)
    for pk, body in list(comments.filter(with_signs).values_list("pk", "body")):
        comments.filter(pk=pk).update(html=markup.render_within_deadline(body).html)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [migrations.RunPython(render_again, migrations.RunPython.noop)]
