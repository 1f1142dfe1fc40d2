"""Times Reword beside PyTorch and CTranslate2 on one thread, on the same weights and sentences, and prints the ratios.

Usage, from the top of the repository:
    pip install torch transformers peft sentencepiece ctranslate2
    python training/benchmark/peers.py
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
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
BATCH, BATCHES, SENTENCES, ROUNDS = 12, 2, 10, 3
LAYERS = ["q", "k", "v", "o", "wi_0", "wi_1", "wo"]

Pair = tuple[str, str]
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


def ctranslate2_searcher(folder: Path, sentences: list[str]) -> Callable[[], list[str]]:
    """Merges the shipped adapter into the base, so that both engines write the same sentences."""
    model, adapter = T5ForConditionalGeneration.from_pretrained(BASE), load_file(ADAPTER)
    for name, weight in model.named_parameters():
        layer = name.removesuffix(".weight")
        if layer + ".down" in adapter:
            weight.data += (adapter[layer + ".up"].T * adapter[layer + ".scale"]) @ adapter[layer + ".down"].float()

    class Merged(ctranslate2.converters.TransformersConverter):
        def load_model(self, *_: object, **__: object) -> T5ForConditionalGeneration:
            return model

    Merged(BASE).convert(str(folder), quantization="int8")
    translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)

    def search(sentence: str) -> str:
        source = pieces.encode(PROMPT + sentence, out_type=str) + ["</s>"]
        result = translator.translate_batch([source], beam_size=4, length_penalty=0)
        return pieces.decode(result[0].hypotheses[0])

    search(sentences[0])
    return lambda: [search(sentence) for sentence in sentences]


def compare(title: str, command: list[str], pairs: list[Pair], peer: Callable[[], list[str]]) -> None:
    """Takes turns, so that a change in the machine's speed touches both."""
    ours, theirs = [], []
    for _ in range(ROUNDS):
        one_thread = os.environ | {"GOMAXPROCS": "1"}
        report = json.loads(subprocess.check_output(command, input=json.dumps(pairs), env=one_thread, text=True))
        ours.append(report["seconds"])
        started = time.perf_counter()
        outputs = peer()
        theirs.append(time.perf_counter() - started)
    mine, peers = (1000 * statistics.median(times) / len(pairs) for times in (ours, theirs))
    ratios = " ".join(f"{a / b:.2f}" for a, b in zip(ours, theirs, strict=True))
    print(f"{title}: {mine:.0f} ms against {peers:.0f} ms; time ratios {ratios}", flush=True)
    if report["outputs"]:
        same = sum(a == b for a, b in zip(report["outputs"], outputs, strict=True))
        print(f"  the outputs agree on {same} of {len(outputs)} sentences")


def main() -> None:
    torch.set_num_threads(1)
    lines = CORPUS.read_text().splitlines()
    sample = [(source, target) for source, target in (line.split("\t") for line in lines[::250])]
    training, rewriting = sample[: BATCH * BATCHES], sample[::2][:SENTENCES]
    with tempfile.TemporaryDirectory() as scratch:
        timer = str(Path(scratch) / "timer")
        subprocess.run(["go", "build", "-o", timer, "./training/benchmark"], check=True)
        compare("A training pair, beside PyTorch", [timer, "train"], training, pytorch_trainer(training))
        peer = ctranslate2_searcher(Path(scratch) / "ct2", [source for source, _ in rewriting])
        compare("A beam-4 search, beside CTranslate2", [timer, "search", str(ADAPTER)], rewriting, peer)
        compare("A whole rewrite, beside one CTranslate2 search", [timer, "rewrite"], rewriting, peer)


if __name__ == "__main__":
    main()
