#!/bin/sh
# Installs the last commit as a stranger would, from `npm pack` and from a git URL, and uses it.
#
# Usage: scripts/check-install.sh [NODE...]
# Each NODE is a node executable with npm beside it. By default they are the one on the path and, where micromamba
# is installed, whichever of Node 20 and 24 that one is not.
set -eu
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false npm_config_loglevel=error
export npm_config_prefer_offline=true

if [ $# -eq 0 ]; then
  set -- "$(command -v node)"
  for major in 20 24; do
    case $(node --version) in "v$major."*) continue ;; esac
    if command -v micromamba >/dev/null; then
      micromamba create --quiet --yes --prefix "$work/node$major" --channel conda-forge "nodejs=$major"
      set -- "$@" "$work/node$major/bin/node"
    else
      echo "SKIPPED Node $major: micromamba is not installed. Pass that version's executable as an argument."
    fi
  done
fi

# Packing rebuilds dist/, so it happens in a clone.
git clone --quiet "$repository" "$work/clone"
tools="$work/clone/node_modules/.bin"
(cd "$work/clone" && npm ci --ignore-scripts && npm pack --pack-destination "$work") >"$work/log" 2>&1 || {
  cat "$work/log"
  exit 1
}
tarball=$(echo "$work"/schemaferry-*.tgz)
"$tools/publint" run --strict "$tarball"
# The package is ESM, which `require` loads on every Node that it supports.
"$tools/attw" "$tarball" --format table-flipped --ignore-rules cjs-resolves-to-esm

use_package() {
  cp -R "$work/clone/test/install/." .
  cp -R "$work/clone/schemas" "$work/clone/migrations" "$work/clone/compat-fixtures" "$work/clone/schemaferry.lock" .
  npm install --engine-strict "$1" >/dev/null
  grep -q '^fastest-levenshtein ' node_modules/schemaferry/dist/THIRD-PARTY-LICENSES.txt
  node entries.cjs
  "$tools/tsc" --project . --typeRoots "$work/clone/node_modules/@types"

  schemaferry=node_modules/.bin/schemaferry
  # Loads the TypeScript migrations, and generates artifacts for them.
  $schemaferry check >check.txt || { cat check.txt && exit 1; }
  $schemaferry diff old.yaml new.json >diff.txt || [ $? -eq 1 ]
  grep -q 'enum-narrowed.*new.json:' diff.txt
  $schemaferry migrate stored.ndjson | grep -q '"schemaVersion":"2.0.0"'
}

for node in "$@"; do
  for source in "$tarball" "git+file://$work/clone"; do
    (
      PATH="$(dirname "$node"):$PATH"
      cd "$(mktemp -d "$work/project.XXXXXX")"
      use_package "$source"
      echo "Passed on Node $(node --version), from $source"
    )
  done
done
