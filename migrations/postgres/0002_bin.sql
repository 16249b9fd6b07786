-- Deleted tournaments. `content` is all that was stored of one, as JSON, so its id and its UUID are free meanwhile.
CREATE TABLE bin (
    entry      text COLLATE "C" PRIMARY KEY,
    uuid       text COLLATE "C" NOT NULL,
    deleted_at bigint NOT NULL,
    listing    text NOT NULL,
    content    bytea NOT NULL
);

-- One row for each erasure or purge whose text may still lie in the tables' files, until they have been rewritten.
CREATE TABLE unscrubbed (mark bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY);
INSERT INTO unscrubbed SELECT WHERE EXISTS (SELECT FROM events WHERE details IS NULL);

-- ANALYZE copies sample values into pg_statistic, so columns that can hold a name are not sampled. Setting a column's
-- type, even to the same, drops the samples taken so far; a trigger on the column must be out of the way for that.
DROP TRIGGER events_only_lose_details ON events;
ALTER TABLE events ALTER details TYPE text, ALTER details SET STATISTICS 0;
ALTER TABLE notes ALTER value TYPE text, ALTER value SET STATISTICS 0, ALTER key TYPE text, ALTER key SET STATISTICS 0;
ALTER TABLE tournaments ALTER listing TYPE text, ALTER listing SET STATISTICS 0;
ALTER TABLE bin ALTER listing SET STATISTICS 0, ALTER content SET STATISTICS 0;

CREATE TRIGGER events_only_lose_details BEFORE UPDATE ON events FOR EACH ROW
WHEN (
    NEW.details IS NOT NULL OR NEW.details_salt IS NOT NULL
    OR (NEW.tournament, NEW.position, NEW.time, NEW.actor, NEW.body, NEW.body_salt, NEW.details_digest, NEW.hash)
    <> (OLD.tournament, OLD.position, OLD.time, OLD.actor, OLD.body, OLD.body_salt, OLD.details_digest, OLD.hash)
)
EXECUTE FUNCTION refuse_to_alter_events();
