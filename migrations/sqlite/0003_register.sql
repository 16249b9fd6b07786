-- The register of players. `record` is JSON, and NULL once the person has been erased.
-- Each write takes the next revision, so that a replica can ask for what it has missed.
CREATE TABLE register (
    player   TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    record   TEXT
);
CREATE INDEX register_by_revision ON register (revision);
