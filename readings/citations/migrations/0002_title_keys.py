from django.db import migrations
from django.db.models import F, Q

from readings.citations.matching import Identity


def mend(apps, schema_editor):
    """In a title's keys, "+" and "#" count. A paper's work has the paper's DOI."""
    works = apps.get_model("citations", "Work").objects
    for work in list(works.filter(Q(title__contains="+") | Q(title__contains="#"))):
        keys = Identity.of(work.title, work.authors, work.year, work.arxiv_id, work.doi).keys
        works.filter(pk=work.pk).update(**{name: keys.get(name, "") for name in ("title_key", "head_key", "tail_key")})
    for pk, doi in list(works.exclude(paper=None).exclude(paper__doi="").exclude(doi=F("paper__doi")).values_list("pk", "paper__doi")):
        works.filter(pk=pk).update(doi=doi)


class Migration(migrations.Migration):
    dependencies = [("citations", "0001_initial"), ("papers", "0003_title_keys_and_escaped_dois")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
