#!/usr/bin/env bash
# Trains the shipped adapters. Run it from the top of the repository; it resumes if it was stopped.
#
#   training/recipes/adapters.sh DATA WORK
#
# DATA holds simplify/edited-real.tsv.gz and formalize/edited-real.tsv.gz: sentences from the open collections
# credited in docs/model.md, each with a model-written rewrite. It also holds treebank/masc.train.ptb.gz and
# treebank/gum.train.ptb.gz, described in docs/parser.md. WORK takes the checkpoints and the results.
set -euo pipefail
data=${1:?give the data folder} work=${2:?give a folder to work in}

go build -o "$work/reword" ./cmd/reword
for task in simplify formalize; do
	"$work/reword" train --task "$task" --out "$work" \
		--corpus bundled --corpus "$data/$task/edited-real.tsv.gz" \
		--batch 12 --rate 0.001 --rank 16 --seed 1 --threshold 0.4
	cp "$work/$task.safetensors" rewrite/adapters/
done
"$work/reword" train --task parse --out "$work" \
	--corpus "$data/treebank/masc.train.ptb.gz" --corpus "$data/treebank/gum.train.ptb.gz" \
	--steps 1200 --batch 16 --rate 0.001 --rank 16 --seed 1
cp "$work/parse.safetensors" rewrite/adapters/
