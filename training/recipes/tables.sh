#!/usr/bin/env bash
# Rebuilds the word tables that package analysis embeds. Run it from the top of the repository.
#
#   training/recipes/tables.sh DATA [WORDNET] [SPELLING]
#
# docs/scores.md lists the files that DATA must hold, with their public sources. WORDNET and SPELLING default to
# where Debian puts wordnet-base, and wamerican, wbritish, wamerican-large and wbritish-large.
set -euo pipefail
data=${1:?give the data folder} wordnet=${2:-/usr/share/wordnet} spelling=${3:-/usr/share/dict}

go run ./cmd/reword train tables --data "$data" --wordnet "$wordnet" --spelling "$spelling" \
	--labels training/recipes/labels --out analysis
