#!/usr/bin/env bash
# Trains the shipped adapters. Run it from the top of the repository; it resumes if it was stopped.
#
#   training/recipes/adapters.sh DATA WORK
#
# DATA holds simplify/edited-real.tsv.gz and formalize/edited-real.tsv.gz: sentences from the open collections
# credited in docs/model.md, each with a model-written rewrite. It also holds treebank/masc.train.ptb.gz and
# treebank/gum.train.ptb.gz, described in docs/parser.md, and the text/ collections and eval/pavlick.train.tsv.gz of docs/scores.md.
# WORK takes the checkpoints and the results. Each stage builds on the adapters before it.
set -euo pipefail
data=${1:?give the data folder} work=${2:?give a folder to work in}
recipes=training/recipes bundled=training/internal/corpus/bundled
treebanks=(--corpus "$data/treebank/masc.train.ptb.gz" --corpus "$data/treebank/gum.train.ptb.gz")

# train TASK STAGE FLAG... skips a stage that has finished, and ships the result.
train() {
	local task=$1 out=$work/$2
	shift 2
	go build -o "$work/reword" ./cmd/reword
	[[ -f $out/$task.safetensors ]] || "$work/reword" train --task "$task" --out "$out" --rank 16 --patience 0 "$@"
	cp "$out/$task.safetensors" rewrite/adapters/
}

mkdir -p "$work"
python3 "$recipes/rewrites.py" "$data" bold >"$work/bold-real.tsv"
for recipe in simplify:6354:0.0007 formalize:4993:0.0006; do
	IFS=: read -r task learned rate <<<"$recipe"
	head -n "$learned" "$bundled/$task.tsv" >"$work/$task-first.tsv"
	tail -n "+$((learned + 1))" "$bundled/$task.tsv" >"$work/$task-later.tsv"
	python3 "$recipes/rewrites.py" "$data" "$task" >"$work/$task-real.tsv"
	first=(--corpus "$work/$task-first.tsv" --corpus "$data/$task/edited-real.tsv.gz")
	second=(--corpus "$work/$task-real.tsv")
	[[ $task == formalize ]] || second+=(--corpus "$work/bold-real.tsv" --corpus "$bundled/bold.tsv")
	second+=(--corpus "$work/$task-later.tsv")
	style=(--review none --threshold 0.4)
	train "$task" styles --from base "${first[@]}" "${style[@]}" --batch 12 --rate 0.001 --seed 1
	train "$task" hints --from "$work/styles" "${second[@]}" "${style[@]}" --glossary bundled --batch 16 --rate "$rate" --seed 2
	# This stage learns nothing. It counts the swaps of both rounds together.
	train "$task" swaps --from "$work/hints" "${first[@]}" "${second[@]}" "${style[@]}" --glossary bundled --steps 1 --batch 8 --rate 1e-9

	python3 "$recipes/rewrites.py" "$data" "$task-dense" >"$work/$task-dense.tsv"
done

dense=("${style[@]}" --glossary bundled --batch 16 --seed 3)
train formalize dense --from "$work/swaps" --corpus "$work/formalize-dense.tsv" "${dense[@]}" --rate 0.0008
cat "$work/simplify-dense.tsv" "$work/bold-real.tsv" | tee "$work/third.tsv" | split -n r/4 -d -a 1 --additional-suffix .tsv - "$work/part"
from=swaps
for part in 0 1 2 3; do
	train simplify "dense$part" --from "$work/$from" --corpus "$work/part$part.tsv" "${dense[@]}" --rate "0.000$((8 - part))"
	from=dense$part
done
train simplify dense-swaps --from "$work/$from" --corpus "$work/third.tsv" "${dense[@]}" --steps 1 --rate 1e-9
# The third round's pairs mostly swap single words, which makes the adapter timid. These bring back splits and phrases.
head -n 200 "$work/bold-real.tsv" >"$work/bold200.tsv"
last=(--corpus "$data/simplify/edited-real.tsv.gz" "${style[@]}" --glossary bundled --batch 16 --seed 4)
train simplify edited --from "$work/dense-swaps" "${last[@]}" --corpus "$work/bold200.tsv" --rate 0.0005
train simplify all-swaps --from "$work/edited" "${last[@]}" --corpus "$work/third.tsv" --corpus bundled --steps 1 --rate 1e-9

python3 "$recipes/verdicts.py" "$data" train >"$work/verdicts.tsv"
train verify verifier --from base --corpus bundled --corpus "$work/verdicts.tsv" --batch 16 --rate 0.0007 --seed 1

train parse parser --from base "${treebanks[@]}" --steps 1200 --batch 16 --rate 0.001 --seed 1
python3 "$recipes/sentences.py" "$data" mixed | "$work/reword" parse --lines --model "$work/parser" | cut -f2 >"$work/text.ptb"
tail -n 700 "$work/text.ptb" >"$work/text700.ptb"
train expand shapes --from base --corpus "$work/text.ptb" "${treebanks[@]}" --steps 500 --batch 16 --rate 0.002 --seed 1
train restructure shapes --from base --corpus "$work/text.ptb" "${treebanks[@]}" --steps 900 --batch 12 --rate 0.001 --seed 1
train restructure pairs --from "$work/shapes" --corpus bundled --corpus "$work/text700.ptb" --steps 380 --batch 12 --rate 0.0008 --seed 2
for kind in short questions; do
	python3 "$recipes/sentences.py" "$data" "$kind" | "$work/reword" parse --lines | cut -f2 >"$work/$kind.ptb"
done
train restructure short --from "$work/pairs" --review none --corpus "$work/short.ptb" --batch 32 --rate 0.0008 --seed 3
train restructure last --from "$work/short" --review none --corpus bundled --corpus "$work/text700.ptb" --corpus "$work/questions.ptb" \
	--batch 16 --rate 0.0008 --seed 2
