"""The library's tables. To change them add a migration; never edit a released one."""

APPLICATION_ID = 0x4F52494F  # "ORIO": tells a library from any other SQLite file

# Migration n takes a library from version n to version n + 1.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE boxes (id INTEGER PRIMARY KEY, name TEXT NOT NULL, deleted INTEGER NOT NULL DEFAULT 0)",
        "INSERT INTO boxes (name) VALUES ('')",
        "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE)",
        "CREATE TABLE player_sources (source TEXT PRIMARY KEY, player INTEGER NOT NULL REFERENCES players)",
        "CREATE INDEX sources_by_player ON player_sources (player)",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            box INTEGER NOT NULL DEFAULT 1 REFERENCES boxes,
            record_id TEXT,
            digest TEXT NOT NULL,
            opening TEXT NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            status TEXT NOT NULL DEFAULT 'kept' CHECK (status IN ('kept', 'abandoned', 'deleted')),
            kind TEXT NOT NULL DEFAULT 'played' CHECK (kind IN ('played', 'example', 'bot')),
            play_key TEXT NOT NULL,
            watch_key TEXT NOT NULL,
            touched REAL NOT NULL
        )""",
        "CREATE INDEX games_by_record ON games (record_id, revision)",
        # Lists read only this, and so never page through the openings.
        "CREATE INDEX games_listed ON games (id, revision, status, kind, touched, record_id)",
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
        """CREATE TABLE summaries (
            game TEXT PRIMARY KEY REFERENCES games,
            revision INTEGER NOT NULL,
            version INTEGER NOT NULL,
            summary BLOB NOT NULL
        )""",
        """CREATE TABLE results (
            id TEXT PRIMARY KEY,
            play TEXT NOT NULL,
            status TEXT NOT NULL CHECK (status IN ('kept', 'deleted')),
            touched REAL NOT NULL
        )""",
        "CREATE TABLE result_keys (key TEXT PRIMARY KEY, result TEXT NOT NULL REFERENCES results)",
        """CREATE TABLE result_seats (
            result TEXT NOT NULL REFERENCES results,
            seat INTEGER NOT NULL,
            player INTEGER REFERENCES players,
            PRIMARY KEY (result, seat)
        )""",
        """CREATE TABLE pieces (
            box INTEGER NOT NULL REFERENCES boxes,
            kind TEXT NOT NULL,
            id TEXT NOT NULL,
            definition TEXT NOT NULL,
            PRIMARY KEY (box, kind, id)
        )""",
        "CREATE TABLE rewards (box INTEGER NOT NULL REFERENCES boxes, amounts TEXT, UNIQUE (box, amounts))",
        """CREATE TABLE practice (
            id TEXT PRIMARY KEY,
            opening TEXT NOT NULL,
            moves TEXT NOT NULL,
            revision INTEGER NOT NULL,
            touched REAL NOT NULL
        )""",
    ),
    (
        "CREATE TABLE links (next_game TEXT NOT NULL, next_key TEXT NOT NULL, learn_key TEXT NOT NULL)",
        "INSERT INTO links VALUES (lower(hex(randomblob(6))), hex(randomblob(16)), hex(randomblob(16)))",
        # What an entry changed in the box, so that an undo can take that back too.
        "ALTER TABLE entries ADD COLUMN box_edit TEXT",
        "CREATE TABLE choices (name TEXT PRIMARY KEY, choice TEXT NOT NULL)",
        "CREATE TABLE former_names (name_key TEXT PRIMARY KEY, player INTEGER NOT NULL REFERENCES players)",
        "CREATE TABLE sheets (id TEXT PRIMARY KEY, sheet TEXT NOT NULL)",
        "CREATE TABLE reviews (game TEXT PRIMARY KEY, stamp TEXT NOT NULL, reviews TEXT NOT NULL)",
        "CREATE INDEX keys_by_result ON result_keys (result)",
        # An import's changes run from its first to the next import's.
        "CREATE TABLE imports (first_change INTEGER PRIMARY KEY, files TEXT NOT NULL)",
        """CREATE TABLE import_changes (
            id INTEGER PRIMARY KEY,
            kind TEXT NOT NULL,
            subject TEXT NOT NULL,
            rows_before TEXT,
            version_after TEXT NOT NULL
        )""",
    ),
)
