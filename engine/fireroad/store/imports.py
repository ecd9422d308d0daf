"""Which edits came from which crew's file. The table is made by a map's first import."""

from sqlite3 import Connection

TABLE = "fireroad_imports"


def write_import(database: Connection, name: str, after_edit: int) -> None:
    """All the edits after that one are this file's. No id is ever given twice."""
    database.execute(f"CREATE TABLE IF NOT EXISTS {TABLE} (first_edit, last_edit, name)")
    first, last = database.execute(
        "SELECT min(fid), max(fid) FROM edits WHERE fid > ? AND NOT undone", [after_edit]
    ).fetchone()
    if first:
        database.execute(f"INSERT INTO {TABLE} VALUES (?, ?, ?)", [first, last, name])


def read_imports(database: Connection) -> dict[range, str]:
    """The file's name, by the ids of its edits."""
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [TABLE]).fetchone():
        return {}
    rows = database.execute(f"SELECT first_edit, last_edit, name FROM {TABLE}")
    return {range(first, last + 1): name for first, last, name in rows}
