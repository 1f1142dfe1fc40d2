"""Times Reword beside PyTorch and CTranslate2, on the same weights and sentences. compare.py runs it.

Usage, from the top of the repository: python training/benchmark/peers.py REWORD ROUNDS ROW...
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import ctranslate2
import peft
import sentencepiece
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from transformers import T5ForConditionalGeneration

BASE = "google/flan-t5-base"
CORPUS = Path("training/internal/corpus/bundled/simplify.tsv")
ADAPTER = Path("rewrite/adapters/simplify.safetensors")
PROMPT = "Simplify: "
BATCH, BATCHES, TIMED, SCORED = 12, 2, 16, 100
LAYERS = ["q", "k", "v", "o", "wi_0", "wi_1", "wo"]

Pair = tuple[str, str]
Run = Callable[[], tuple[float, list[str]]]  # gives its seconds and its outputs
pieces = sentencepiece.SentencePieceProcessor(model_file=hf_hub_download(BASE, "spiece.model"))


def padded(texts: list[str], pad: int) -> torch.Tensor:
    rows = [torch.tensor(pieces.encode(text) + [1]) for text in texts]
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=pad)


def pytorch_trainer(pairs: list[Pair]) -> Callable[[], list[str]]:
    base = T5ForConditionalGeneration.from_pretrained(BASE, dropout_rate=0.0)
    model = peft.get_peft_model(base, peft.LoraConfig(r=16, lora_alpha=64, target_modules=LAYERS))
    learned = [weight for weight in model.parameters() if weight.requires_grad]
    solver = torch.optim.AdamW(learned, lr=1e-3)

    def train() -> list[str]:
        for start in range(0, len(pairs), BATCH):
            sources, targets = zip(*pairs[start : start + BATCH], strict=True)
            ids = padded([PROMPT + source for source in sources], 0)
            model(input_ids=ids, attention_mask=ids != 0, labels=padded(list(targets), -100)).loss.backward()
            torch.nn.utils.clip_grad_norm_(learned, 1.0)
            solver.step()
            solver.zero_grad()
        return []

    train()
    return train


def convert_for_ctranslate2(folder: Path) -> Path:
    """Merges the shipped adapter into the base, so that both engines write the same sentences."""
    model, adapter = T5ForConditionalGeneration.from_pretrained(BASE), load_file(ADAPTER)
    for name, weight in model.named_parameters():
        layer = name.removesuffix(".weight")
        if layer + ".down" in adapter:
            weight.data += (adapter[layer + ".up"].T * adapter[layer + ".scale"]) @ adapter[layer + ".down"].float()

    class Merged(ctranslate2.converters.TransformersConverter):
        def load_model(self, *_: object, **__: object) -> T5ForConditionalGeneration:
            return model

    Merged(BASE).convert(str(folder))
    return folder


def timed(work: Callable[[], list[str]]) -> Run:
    def run() -> tuple[float, list[str]]:
        started = time.perf_counter()
        outputs = work()
        return time.perf_counter() - started, outputs

    return run


def held_out(source: str) -> bool:
    """Is corpus.HoldOut's rule. A draft would gain too much on sentences that the adapter has learned."""
    fnv = 0x811C9DC5
    for byte in source.encode():
        fnv = (fnv ^ byte) * 0x01000193 & 0xFFFFFFFF
    return fnv % 40 == 0


def sample(count: int) -> list[Pair]:
    rows = [line.split("\t") for line in CORPUS.read_text(encoding="utf-8").splitlines()]
    rows = [row for row in rows if held_out(row[0])]
    return [(row[0], row[1]) for row in rows[:: len(rows) // count][:count]]


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


class Rows:
    def __init__(self, reword: str, rounds: int, scratch: Path) -> None:
        self.reword, self.rounds, self.scratch, self.timer = reword, rounds, scratch, str(scratch / "timer")
        subprocess.run(["go", "build", "-o", self.timer, "./training/benchmark"], check=True)

    def hinted(self, pairs: list[Pair]) -> list[Pair]:
        _, inputs = self.ours(["hint", str(ADAPTER)], pairs)()
        return [(source, target) for source, (_, target) in zip(inputs, pairs, strict=True)]

    def search(self) -> None:
        pairs = self.hinted(sample(TIMED))
        for threads in (1, 2):
            ours, theirs = self.ours(["search", str(ADAPTER)], pairs, threads), self.peer(pairs, "int8", threads)
            self.compare(f"search, {threads} thread(s), beside CTranslate2", ours, theirs, len(pairs), 2)

    def accuracy(self) -> None:
        pairs = sample(SCORED)
        inputs = self.hinted(pairs)
        runs = self.ours(["search", str(ADAPTER)], inputs, 2), self.peer(inputs, "float32", 2)
        ours, exact = (self.sari(pairs, run()[1]) for run in runs)
        print(f"accuracy: SARI {ours:.2f}, and {exact:.2f} in float32; target 0.3: {verdict(abs(ours - exact) <= 0.3)}")

    def rewrite(self) -> None:
        pairs = sample(TIMED)
        ours, theirs = self.ours(["simplify"], pairs), self.peer(self.hinted(pairs), "int8", 1)
        self.compare("rewrite, beside one CTranslate2 search", ours, theirs, len(pairs), 1)

    def restructure(self) -> None:
        pairs = sample(TIMED)
        ours, simplify = self.ours(["restructure"], pairs), self.ours(["simplify"], pairs)
        self.compare("restructure, beside simplify", ours, simplify, len(pairs), 0.5)

    def train(self) -> None:
        pairs = sample(BATCH * BATCHES)
        ours, theirs = self.ours(["train"], pairs), timed(pytorch_trainer(pairs))
        self.compare("train, beside PyTorch", ours, theirs, len(pairs), 1.3)

    def ours(self, arguments: list[str], pairs: list[Pair], threads: int = 1) -> Run:
        def run() -> tuple[float, list[str]]:
            env = os.environ | {"GOMAXPROCS": str(threads)}
            output = subprocess.check_output([self.timer, *arguments], input=json.dumps(pairs), env=env, text=True)
            report = json.loads(output)
            return report["seconds"], report["outputs"]

        return run

    @cached_property
    def converted(self) -> Path:
        return convert_for_ctranslate2(self.scratch / "ctranslate2")

    def peer(self, pairs: list[Pair], precision: str, threads: int) -> Run:
        translator = ctranslate2.Translator(str(self.converted), compute_type=precision, intra_threads=threads)

        def search(sentence: str) -> str:
            source = pieces.encode(PROMPT + sentence, out_type=str) + ["</s>"]
            result = translator.translate_batch([source], beam_size=4, length_penalty=0)
            return pieces.decode(result[0].hypotheses[0])

        search(pairs[0][0])
        return timed(lambda: [search(source) for source, _ in pairs])

    def sari(self, pairs: list[Pair], outputs: list[str]) -> float:
        corpus, written = self.scratch / "test.tsv", self.scratch / "outputs.txt"
        corpus.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
        written.write_text("\n".join(outputs) + "\n", encoding="utf-8")
        table = subprocess.check_output([self.reword, "eval", "--corpus", corpus, "--outputs", written], text=True)
        return next(float(line.split()[1]) for line in table.splitlines() if line.lower().startswith("outputs"))

    def compare(self, title: str, ours: Run, theirs: Run, count: int, target: float | None) -> None:
        """Takes turns, so that a change in the machine's speed touches both."""
        turns = [(ours(), theirs()) for _ in range(self.rounds)]
        mine, other = (1000 * statistics.median(turn[side][0] for turn in turns) / count for side in (0, 1))
        ratios = " ".join(f"{a[0] / b[0]:.2f}" for a, b in turns)
        print(f"{title}: {mine:.0f} ms against {other:.0f} ms; time ratios {ratios}")
        if target:
            print(f"  {other / mine:.2f} times as fast; target {target}: {verdict(other / mine >= target)}")
        (_, outputs), (_, others) = turns[-1]
        if outputs:
            same = sum(a == b for a, b in zip(outputs, others, strict=True))
            print(f"  the outputs agree on {same} of {count} sentences")


def main() -> None:
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        rows = Rows(sys.argv[1], int(sys.argv[2]), Path(scratch))
        for name in sys.argv[3:]:
            getattr(rows, name)()
            sys.stdout.flush()


if __name__ == "__main__":
    main()
