import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.processes import threepass


def sql(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def make_older(database):
    """As a release before sessions would have left it."""
    sql(database, "DROP TABLE django_session")
    sql(database, "DELETE FROM django_migrations WHERE app = 'sessions'")


def has_sessions(database):
    return bool(sql(database, "SELECT 1 FROM sqlite_master WHERE name = 'django_session'"))


def test_commands_that_start_together_copy_and_migrate_an_older_database_once(data_folder):
    database = data_folder / "threepass.sqlite3"
    make_older(database)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: threepass("clearsessions", data=data_folder), range(3)))
    (copy,) = (data_folder / "before-upgrade").iterdir()
    assert sum(str(copy) in run.stderr for run in runs) == 1
    assert (has_sessions(copy), has_sessions(database)) == (False, True)


def test_nothing_is_migrated_if_no_copy_can_be_made(data_folder):
    make_older(data_folder / "threepass.sqlite3")
    (data_folder / "before-upgrade").touch()
    refused = threepass("migrate", data=data_folder, check=False)
    assert "no copy could be made" in refused.stderr
    assert not has_sessions(data_folder / "threepass.sqlite3")


def test_a_newer_database_is_refused_and_left_alone(data_folder):
    database = data_folder / "threepass.sqlite3"
    make_older(database)
    sql(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('teams', '9999_later', '2030-01-01')")
    refused = threepass("serve", "--port", "0", "--no-browser", data=data_folder, check=False)
    assert refused.returncode == 1
    assert "newer version of threepass" in refused.stderr
    assert not has_sessions(database)
