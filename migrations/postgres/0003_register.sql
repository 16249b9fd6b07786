-- The register of players. `record` is JSON, and NULL once the person has been erased.
-- Each write takes the next revision, so that a replica can ask for what it has missed.
CREATE TABLE register (
    player   text COLLATE "C" PRIMARY KEY,
    revision bigint NOT NULL,
    record   text
);
CREATE INDEX register_by_revision ON register (revision);

-- ANALYZE would copy sample records into pg_statistic, where an erasure does not reach them.
ALTER TABLE register ALTER record SET STATISTICS 0;
