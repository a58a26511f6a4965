"""Each database's full-text engine, fed with the same words and asked the same questions.

The database keeps its index in step with the table of entries by itself, whoever writes or deletes a row.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from readings.index.query import Phrase, Query

Statement = tuple[str, list[Any]]


class Engine(Protocol):
    def install(self) -> list[str]: ...

    def uninstall(self) -> list[str]: ...

    def newest(self, query: Query, among: Statement, *, pages: bool, in_title: bool, limit: int) -> Statement:
        """Selects the id, paper, title terms and body terms of the newest matches whose ids `among` selects."""


class SQLite:
    """FTS5. Pages far outnumber everything else, so they have a table of their own and slow no other search."""

    TABLES = {"index_notes": "<>", "index_pages": "="}

    def install(self) -> list[str]:
        statements = []
        for table, comparison in self.TABLES.items():
            add = (
                f"INSERT INTO {table} (rowid, title, body) "
                f"SELECT new.id, new.title_terms, new.body_terms WHERE new.kind {comparison} 'page';"
            )
            drop = (
                f"INSERT INTO {table} ({table}, rowid, title, body) "
                f"SELECT 'delete', old.id, old.title_terms, old.body_terms WHERE old.kind {comparison} 'page';"
            )
            statements += [
                f"CREATE VIRTUAL TABLE {table} USING fts5"
                """(title, body, content='', columnsize=0, prefix='2 3', tokenize="ascii tokenchars '+#.'")""",
                f"CREATE TRIGGER {table}_insert AFTER INSERT ON index_entry BEGIN {add} END",
                f"CREATE TRIGGER {table}_delete AFTER DELETE ON index_entry BEGIN {drop} END",
                f"CREATE TRIGGER {table}_update AFTER UPDATE OF kind, title_terms, body_terms ON index_entry "
                "WHEN (old.kind, old.title_terms, old.body_terms) <> (new.kind, new.title_terms, new.body_terms) "
                f"BEGIN {drop} {add} END",
            ]
        return statements

    def uninstall(self) -> list[str]:
        triggers = [f"DROP TRIGGER {table}_{on}" for table in self.TABLES for on in ("insert", "delete", "update")]
        return triggers + [f"DROP TABLE {table}" for table in self.TABLES]

    def newest(self, query: Query, among: Statement, *, pages: bool, in_title: bool, limit: int) -> Statement:
        table = "index_pages" if pages else "index_notes"
        match = f"{'title : ' if in_title else ''}({' AND '.join(map(self._phrase, query.wanted))})"
        match += "".join(f" NOT {self._phrase(phrase)}" for phrase in query.unwanted)
        # CROSS JOIN fixes the order of the loops: the index leads, and stops at the limit.
        return (
            f"SELECT entry.id, entry.paper_id, entry.title_terms, entry.body_terms FROM {table} "
            f"CROSS JOIN ({among[0]}) allowed ON allowed.id = {table}.rowid "
            "CROSS JOIN index_entry entry ON entry.id = allowed.id "
            f"WHERE {table} MATCH %s ORDER BY {table}.rowid DESC LIMIT %s",
            [*among[1], match, limit],
        )

    @staticmethod
    def _phrase(phrase: Phrase) -> str:
        return f'"{" ".join(phrase.words)}"{"*" if phrase.prefix else ""}'


class PostgreSQL:
    """A GIN index finds the rows that have the words. Their order is tested on the terms themselves, because a
    `tsvector` forgets positions past 16,383 and would miss phrases in a long text."""

    def install(self) -> list[str]:
        return [
            "ALTER TABLE index_entry ADD COLUMN vector tsvector GENERATED ALWAYS AS "
            "(array_to_tsvector(array_remove(string_to_array(title_terms || body_terms, ' '), ''))) STORED",
            "CREATE INDEX index_notes ON index_entry USING gin (vector) WHERE kind <> 'page'",
            "CREATE INDEX index_pages ON index_entry USING gin (vector) WHERE kind = 'page'",
        ]

    def uninstall(self) -> list[str]:
        return ["ALTER TABLE index_entry DROP COLUMN vector"]

    def newest(self, query: Query, among: Statement, *, pages: bool, in_title: bool, limit: int) -> Statement:
        # The stored terms end and begin with a space, so no phrase spans the two where they are joined.
        everything = "title_terms || body_terms"
        ordered = [phrase for phrase in query.wanted if in_title or len(phrase.words) > 1]
        conditions = [f"kind {'=' if pages else '<>'} 'page'", "vector @@ %s::tsquery"]
        conditions += [f"strpos({'title_terms' if in_title else everything}, %s) > 0"] * len(ordered)
        conditions += [f"strpos({everything}, %s) = 0"] * len(query.unwanted)
        needles = [phrase.needle for phrase in (*ordered, *query.unwanted)]
        return (
            f"SELECT id, paper_id, title_terms, body_terms FROM index_entry WHERE {' AND '.join(conditions)} "
            f"AND id IN ({among[0]}) ORDER BY id DESC LIMIT %s",
            [self._tsquery(query.wanted), *needles, *among[1], limit],
        )

    @staticmethod
    def _tsquery(phrases: Sequence[Phrase]) -> str:
        return " & ".join(
            " & ".join(f"'{word}'" for word in phrase.words) + (":*" if phrase.prefix else "") for phrase in phrases
        )


ENGINES: dict[str, Engine] = {"sqlite": SQLite(), "postgresql": PostgreSQL()}
