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

"$@" "$work/exported.jsonl" --pointer /artifact --out "$work/migrated.jsonl" --rejects "$rejects" || [ $? -eq 1 ]

# CSV whose quote and delimiter cannot occur in JSON takes each line as it is. `was` keeps a row that has changed
# since the export from being overwritten.
cat >"$work/update.sql" <<'SQL'
CREATE TEMPORARY TABLE migrated (line jsonb);
\copy migrated FROM pstdin WITH (FORMAT csv, QUOTE E'\x01', DELIMITER E'\x02')
DELETE FROM migrated WHERE md5((line->'artifact')::text) = line->>'was';
ANALYZE migrated;
WITH updated AS (
  UPDATE :"table" AS stored SET :"column" = migrated.line->'artifact' FROM migrated
  WHERE stored.:"id"::text = migrated.line->>'id' AND md5(stored.:"column"::text) = migrated.line->>'was'
  RETURNING 1
)
SELECT count(*), (SELECT count(*) FROM migrated) - count(*) FROM updated;
SQL
counts=$(sql --single-transaction --field-separator ' ' --file "$work/update.sql" <"$work/migrated.jsonl")
read -r updated missed <<<"$counts"

echo "$updated rows updated, $missed changed meanwhile and left for the next run"
[ "$missed" -eq 0 ] && [ ! -s "$rejects" ]
