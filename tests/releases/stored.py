"""Compares what an earlier release stored with what is there after an upgrade, without importing the product."""

import hashlib
import json
import sqlite3
from contextlib import closing, suppress

# What a migration may change, because it can be made again or belongs to the machinery. The pages vouch for it instead.
DERIVED_TABLES = ("index_", "sqlite_", "django_migrations", "site_cache", "following_score", "texts_papername")
DERIVED_COLUMNS = {
    "citations_work": {"title_key", "head_key", "tail_key", "cited", "is_survey"},
    "django_tasks_database_dbtaskresult": {"task_path"},
    "papers_paper": {"title_key"},
    "papers_paperfile": {"extraction"},
    "passes_reading": {"sentence"},
    "results_resultstable": {"measures"},
    "reviews_comment": {"html"},
    "texts_link": {"key", "sentence"},
    "texts_text": {"html", "excerpt", "rendered"},
}


def tables_of(database):
    """Each table's rows by their primary keys."""
    with closing(sqlite3.connect(database)) as opened:
        opened.row_factory = sqlite3.Row
        names = [name for (name,) in opened.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: _rows(opened, name) for name in names if not name.startswith(("index_notes", "index_pages"))}


def _rows(opened, table):
    keys = [name for (name,) in opened.execute("SELECT name FROM pragma_table_info(?) WHERE pk", [table])]
    rows = (
        {name: _parsed(value) for name, value in dict(row).items()} for row in opened.execute(f"SELECT * FROM {table}")
    )
    return {tuple(row[key] for key in keys): row for row in rows}


def _parsed(value):
    """PostgreSQL keeps JSON in its own spelling."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(value)
    return value


def lost_rows(old, new):
    """Names each row and value of the old tables that the new ones lack. They may hold more."""
    for table, rows in old.items():
        if table.startswith(DERIVED_TABLES):
            continue
        for key, row in rows.items():
            kept = {name: value for name, value in row.items() if name not in DERIVED_COLUMNS.get(table, ())}
            yield from lost_values(kept, new.get(table, {}).get(key, Ellipsis), f"{table}{list(key)}")


def lost_values(old, new, where):
    """An object may gain keys. Anything else must be equal."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from lost_values(value, new.get(name, Ellipsis), f"{where}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost_values(*pair, f"{where}[{index}]")
    elif old != new:
        yield f"{where} was {old!r:.200}, and is {'gone' if new is Ellipsis else f'{new!r:.200}'}"


def lost_records(old, new, where="records"):
    """Names each value of an export's records that a later export lacks. Rows may come in any order, and be more."""
    for row in old:
        own = {name: value for name, value in row.items() if not _are_rows(value)}
        if row.get("by"):  # A teammate's comment becomes the importer's, and then opens with the teammate's name.
            del own["by"], own["body"]
        if "box" in own and "box" not in row.get("corrected", ["box"]):  # A crop that nobody moved is extracted anew.
            del own["box"]
        namesakes = [other for other in new if other.get("id") == row.get("id")] or [Ellipsis]
        named = f"{where}[{row.get('id', '')}]"
        closest = min(namesakes, key=lambda other: len(list(lost_values(own, other, named))))
        yield from lost_values(own, closest, named)
        for name, rows in row.items():
            if _are_rows(rows) and closest is not Ellipsis:
                yield from lost_records(rows, closest.get(name, []), f"{named}.{name}")


def _are_rows(value):
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def files_of(data):
    """The SHA-256 of the secret key and of each stored file in a data folder."""
    paths = [data / "secret_key", *(path for path in (data / "files").rglob("*") if path.is_file())]
    return {path.relative_to(data).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}
