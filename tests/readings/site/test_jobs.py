import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from readings.site import upkeep
from readings.site.worker import MOST_STARTS, Worker, rescue_abandoned_jobs, run_until_idle
from tests.support import sample_jobs
from tests.support.processes import THREEPASS, environment, threepass, wait_until


def status(result):
    return DBTaskResult.objects.get(pk=result.id).status


def test_a_job_is_taken_up_again_only_once_its_worker_is_gone(db, tmp_path):
    result = sample_jobs.record.enqueue(str(tmp_path / "ran"), "a")
    with Worker() as worker:
        assert worker.claim()
        run_until_idle()
        assert status(result) == "RUNNING"
    run_until_idle()
    assert status(result) == "SUCCESSFUL"
    assert (tmp_path / "ran").read_text() == "a\n"


def test_a_job_that_keeps_killing_its_workers_is_given_up(db, tmp_path):
    result = sample_jobs.record.enqueue(str(tmp_path / "ran"), "a")
    for _ in range(MOST_STARTS):
        with Worker() as worker:
            assert worker.claim()
        rescue_abandoned_jobs()
    assert status(result) == "FAILED"


def test_a_failing_job_stops_no_other_and_a_later_one_waits(db, tmp_path):
    failing = sample_jobs.record.enqueue(str(tmp_path / "absent" / "ran"), "a")
    later = sample_jobs.record.using(run_after=timezone.now() + timedelta(days=1)).enqueue(str(tmp_path / "ran"), "b")
    sound = sample_jobs.record.enqueue(str(tmp_path / "ran"), "c")
    run_until_idle()
    assert [status(result) for result in (failing, later, sound)] == ["FAILED", "READY", "SUCCESSFUL"]


def test_only_old_finished_jobs_are_forgotten(db, tmp_path):
    old, recent = (sample_jobs.record.enqueue(str(tmp_path / "ran"), word) for word in "ab")
    run_until_idle()
    DBTaskResult.objects.filter(pk=old.id).update(finished_at=timezone.now() - timedelta(days=15))
    upkeep.tidy()
    assert [str(job.pk) for job in DBTaskResult.objects.all()] == [recent.id]


def test_a_job_that_met_an_outage_is_queued_again_for_later(db):
    result = sample_jobs.lose_the_database.enqueue()
    with Worker() as worker:
        worker.run_next()
    job = DBTaskResult.objects.get(pk=result.id)
    assert (job.status, job.run_after > job.started_at) == ("READY", True)


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.needs("initdb"))])
def test_worker_processes_run_each_job_once_and_finish_that_of_a_killed_one(data_folder, database, tmp_path, request):
    database_settings = request.getfixturevalue("on_postgresql") if database == "postgresql" else {}
    ran, gate = tmp_path / "ran", tmp_path / "gate"
    enqueue = (
        "from tests.support.sample_jobs import record\n"
        f"record.using(priority=1).enqueue({str(ran)!r}, 'held', {str(gate)!r})\n"
        f"for number in range(200): record.enqueue({str(ran)!r}, str(number))"
    )
    threepass("shell", "--command", enqueue, data=data_folder, **database_settings)

    def start_worker():
        return subprocess.Popen(
            [*THREEPASS, "worker", "--until-idle"], env=environment(data_folder, **database_settings)
        )

    with start_worker() as doomed:
        try:
            wait_until(lambda: ran.exists() and ran.read_text())
        finally:
            doomed.kill()
    if database_settings:
        # PostgreSQL frees a dead worker's lock only once it has noticed, and these workers look just once.
        locks = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"
        wait_until(lambda: not request.getfixturevalue("postgresql").sql(locks))
    gate.touch()
    assert [worker.wait() for worker in [start_worker(), start_worker()]] == [0, 0]
    assert sorted(ran.read_text().split()) == sorted(["held", "held", *map(str, range(200))])
