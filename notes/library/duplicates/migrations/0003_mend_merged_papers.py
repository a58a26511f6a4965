"""Gives each kept paper what stayed behind with those merged into it: keys, highlights in the search, distinctions."""

from django.db import migrations


def mend(apps, schema_editor):
    alias = schema_editor.connection.alias
    papers = apps.get_model("papers", "Paper").objects.using(alias)
    entries = apps.get_model("index", "Entry").objects.using(alias)
    distinctions = apps.get_model("workflows", "Distinction").objects.using(alias)
    for merged in papers.exclude(merged_into=None).order_by("trashed_at"):
        kept = papers.get(pk=merged.merged_into_id)
        _keep_key(papers, kept, merged.cite_key)
        entries.filter(paper_id=merged.pk).exclude(scope=None).update(paper_id=kept.pk)
        for other in distinctions.filter(paper=merged).select_related("other"):
            if (other_id := other.other.merged_into_id or other.other_id) != kept.pk:
                distinctions.get_or_create(paper_id=kept.pk, other_id=other_id)
                distinctions.get_or_create(paper_id=other_id, other_id=kept.pk)


def _keep_key(papers, kept, key):
    # The kept paper may have this key already, or a reader may have given it to a third.
    in_use = papers.filter(library_id=kept.library_id, merged_into=None, cite_key__iexact=key).exists()
    if key and not in_use and key.lower() not in kept.other_keys.lower().split():
        papers.filter(pk=kept.pk).update(other_keys=f"{kept.other_keys} {key}".strip())


class Migration(migrations.Migration):
    dependencies = [("index", "0001_initial"), ("workflows", "0002_merges")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
