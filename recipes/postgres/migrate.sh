#!/usr/bin/env bash
# Migrates the artifacts in a jsonb column: export, migrate, update by id.
#
#   migrate.sh TABLE ID_COLUMN JSONB_COLUMN REJECTS_FILE COMMAND...
#
# Run it in the project's folder. COMMAND is `schemaferry migrate` with any options. psql finds the server through
# PGHOST, PGDATABASE and their like. Exits 1 if a row was rejected, or was changed by someone else meanwhile.
set -euo pipefail

table=$1 id=$2 column=$3 rejects=$4
shift 4
# The files hold rows of the table, which other users of this machine may not be meant to read.
umask 077
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sql() {
  PGCLIENTENCODING=UTF8 psql --no-psqlrc --quiet --no-align --tuples-only --set ON_ERROR_STOP=1 \
    --set table="$table" --set id="$id" --set column="$column" "$@"
}

# A plain query prints JSON as it is, where text COPY would double its backslashes.
sql --set FETCH_COUNT=10000 >"$work/exported.jsonl" <<'SQL'
SELECT jsonb_build_object('id', :"id"::text, 'was', md5(:"column"::text), 'artifact', :"column")
FROM :"table" WHERE :"column" IS NOT NULL;
SQL

status=0
"$@" "$work/exported.jsonl" --pointer /artifact --out "$work/migrated.jsonl" --rejects "$rejects" || status=$?
[ "$status" -le 1 ] || exit "$status"

# CSV whose quote and delimiter cannot occur in JSON takes each line as it is. jsonb cannot hold \u0000 or half a
# surrogate pair, so lines arrive as text, and the rows that have such a result are written out as they are stored.
# `was` keeps a row that has changed since the export from being overwritten.
cat >"$work/update.sql" <<'SQL'
CREATE TEMPORARY TABLE results (line text);
\copy results FROM pstdin WITH (FORMAT csv, QUOTE E'\x01', DELIMITER E'\x02')
CREATE FUNCTION pg_temp.parsed(line text) RETURNS jsonb LANGUAGE plpgsql AS $$
  BEGIN RETURN line::jsonb; EXCEPTION WHEN data_exception THEN RETURN NULL; END
$$;
CREATE TEMPORARY TABLE migrated AS SELECT
  substring(line FROM '^\{"id": ("(?:[^"\\]|\\.)*")')::jsonb #>> '{}' AS id,
  CASE WHEN strpos(line, '\u') = 0 THEN line::jsonb ELSE pg_temp.parsed(line) END AS line
FROM results;
DELETE FROM migrated WHERE md5((line->'artifact')::text) = line->>'was';
ANALYZE migrated;
SELECT jsonb_build_object('id', migrated.id, 'was', md5(stored.:"column"::text), 'artifact', stored.:"column")
FROM :"table" AS stored JOIN migrated ON stored.:"id"::text = migrated.id WHERE migrated.line IS NULL \g :unstorable
WITH updated AS (
  UPDATE :"table" AS stored SET :"column" = migrated.line->'artifact' FROM migrated
  WHERE stored.:"id"::text = migrated.id AND md5(stored.:"column"::text) = migrated.line->>'was'
  RETURNING 1
)
SELECT count(*), (SELECT count(line) FROM migrated) - count(*), (SELECT count(*) - count(line) FROM migrated) FROM updated;
SQL
counts=$(sql --single-transaction --field-separator ' ' --set unstorable="$work/unstorable.jsonl" \
  --file "$work/update.sql" <"$work/migrated.jsonl")
read -r updated missed unstorable <<<"$counts"

if [ "$unstorable" -gt 0 ]; then
  if [[ $rejects == *.[gG][zZ] ]]; then gzip; else cat; fi <"$work/unstorable.jsonl" >>"$rejects"
  printf '%s\n' "$unstorable more rejected: the result holds \\u0000 or half a surrogate pair, which jsonb cannot" >&2
fi
echo "$updated rows updated, $missed changed meanwhile and left for the next run"
[ $((status + missed + unstorable)) -eq 0 ]
