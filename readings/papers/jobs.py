"""The jobs that bring a paper in. Each imports its work when it runs, because that work queues these jobs in turn."""

from datetime import datetime

from django_tasks import TaskResultStatus, task
from django_tasks_db.models import DBTaskResult

from readings.papers.models import PaperFile


@task(priority=-10)
def extract_file(file_id: str, uploaded: bool = False) -> None:
    from readings.papers.extracting import read_file

    if file := PaperFile.objects.filter(pk=file_id).select_related("paper").first():
        read_file(file, uploaded=uploaded)


@task()
def fetch_next() -> None:
    """Makes one round of requests for the papers that are due, and queues itself for the next."""
    from readings.papers import fetching

    fetching.fetch_round()
    if (due := fetching.next_round_at()) and not _queued_by(due):
        fetch_next.using(run_after=due).enqueue()


def extraction_is_pending() -> bool:
    jobs = DBTaskResult.objects.filter(task_path=extract_file.module_path)
    return jobs.ready().exists() or jobs.running().exists()


def _queued_by(due: datetime) -> bool:
    queued = DBTaskResult.objects.filter(task_path=fetch_next.module_path, status=TaskResultStatus.READY)
    return queued.filter(run_after__lte=due).exists() or queued.ready().exists()
