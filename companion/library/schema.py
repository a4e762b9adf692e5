"""The library's tables. To change them add a migration; never edit a released one."""

APPLICATION_ID = 0x4F52494F  # "ORIO": tells a library from any other SQLite file

# Migration n takes a library from version n to version n + 1.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL)",
        "CREATE TABLE boxes (id INTEGER PRIMARY KEY, name TEXT NOT NULL, deleted INTEGER NOT NULL DEFAULT 0)",
        "INSERT INTO boxes (name) VALUES ('')",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            box INTEGER NOT NULL DEFAULT 1 REFERENCES boxes,
            record_id TEXT,
            digest TEXT NOT NULL,
            opening TEXT NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            status TEXT NOT NULL DEFAULT 'kept' CHECK (status IN ('kept', 'abandoned', 'deleted')),
            play_key TEXT NOT NULL,
            watch_key TEXT NOT NULL,
            touched REAL NOT NULL
        )""",
        "CREATE INDEX games_by_record ON games (record_id)",
        "CREATE INDEX games_by_digest ON games (digest)",
        """CREATE TABLE seats (
            game TEXT NOT NULL REFERENCES games,
            seat INTEGER NOT NULL,
            player INTEGER NOT NULL REFERENCES players,
            PRIMARY KEY (game, seat)
        )""",
        """CREATE TABLE entries (
            game TEXT NOT NULL REFERENCES games,
            revision INTEGER NOT NULL,
            entry TEXT NOT NULL,
            author TEXT,
            at TEXT NOT NULL,
            submission TEXT,
            PRIMARY KEY (game, revision),
            UNIQUE (game, submission)
        )""",
        """CREATE TABLE pieces (
            box INTEGER NOT NULL REFERENCES boxes,
            kind TEXT NOT NULL,
            id TEXT NOT NULL,
            definition TEXT NOT NULL,
            PRIMARY KEY (box, kind, id)
        )""",
        "CREATE TABLE rewards (box INTEGER NOT NULL REFERENCES boxes, amounts TEXT, UNIQUE (box, amounts))",
    ),
)
