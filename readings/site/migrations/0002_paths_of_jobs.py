"""The queue names a job by its function's path, so jobs that were queued before a move follow their functions."""

from django.db import migrations

MOVED = {
    "notes.following.follow.look_up_title": "notes.library.references.follow.look_up_title",
    "notes.groups.veils.lift_expired_veils": "notes.team.meetings.veils.lift_expired_veils",
    "notes.imports.uploads.bring_in": "notes.exchange.imports.uploads.bring_in",
    "notes.imports.uploads.discard": "notes.exchange.imports.uploads.discard",
    "notes.imports.uploads.preview": "notes.exchange.imports.uploads.preview",
    "notes.inbox.mail.mail_notice": "notes.team.inbox.mail.mail_notice",
    "notes.workflows.other_pdfs.index_other_pdf": "notes.library.duplicates.other_pdfs.index_other_pdf",
    "readings.papers.jobs.extract_file": "readings.papers.intake.jobs.extract_file",
    "readings.papers.jobs.fetch_next": "readings.papers.intake.jobs.fetch_next",
    "readings.papers.searching.search_arxiv": "readings.papers.arxiv_search.search_arxiv",
}


def follow(apps, schema_editor):
    jobs = apps.get_model("django_tasks_database", "DBTaskResult").objects.using(schema_editor.connection.alias)
    for old, new in MOVED.items():
        jobs.filter(task_path=old).update(task_path=new)


class Migration(migrations.Migration):
    dependencies = [("site", "0001_initial"), ("django_tasks_database", "0021_conditional_partial_index_ordering")]

    operations = [migrations.RunPython(follow, migrations.RunPython.noop)]
