-- Deleted tournaments. `content` is all that was stored of one, as JSON, so its id and its UUID are free meanwhile.
CREATE TABLE bin (
    entry      TEXT PRIMARY KEY,
    uuid       TEXT NOT NULL,
    deleted_at INTEGER NOT NULL,
    listing    TEXT NOT NULL,
    content    BLOB NOT NULL
);
