from django.db import migrations
from django.db.models import Q, Value
from django.db.models.functions import Replace

from readings.sources.identifiers import PREPRINT_DOI
from readings.sources.names import title_key


def mend(apps, schema_editor):
    """In a title's key, "+" and "#" count. A backslash in an imported DOI is TeX's, and "v1.full" bioRxiv's."""
    papers = apps.get_model("papers", "Paper").objects
    papers.filter(imported=True, doi__contains="\\").update(doi=Replace("doi", Value("\\"), Value("")))
    for pk, doi in list(papers.filter(doi__regex=r"^10\.(1101|64898)/").values_list("pk", "doi")):
        if preprint := PREPRINT_DOI.fullmatch(doi):
            papers.filter(pk=pk).update(doi=preprint[1])
    with_signs = papers.filter(Q(title__contains="+") | Q(title__contains="#")).exclude(title_key="")
    for pk, title in list(with_signs.values_list("pk", "title")):
        papers.filter(pk=pk).update(title_key=title_key(title)[:300])


class Migration(migrations.Migration):
    dependencies = [("papers", "0002_names_fields_and_keys")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
