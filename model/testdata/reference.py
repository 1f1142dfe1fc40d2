"""Writes the tiny random bases that tests run on, and what Hugging Face transformers computes for them.

Usage: python reference.py  (needs torch, transformers and sentencepiece)

The format fixtures name the hash of tiny/model.safetensors, so a base that exists is left as it is.
"""

import io
import json
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from huggingface_hub import hf_hub_download
from transformers import T5Config, T5ForConditionalGeneration

HERE = Path(__file__).parent
CORPUS = HERE.parents[1] / "training/internal/corpus/bundled/simplify.tsv"
SMALL = "google/flan-t5-small"
PAIRS = [
    ("Simplify: We utilize the apparatus.", "We use the device."),
    (
        "Translate to German: "
        + "The old bridge, built in 1874, carries two lanes over a slow brown river. " * 2,
        "Die alte Brücke wurde 1874 gebaut und führt über einen langsamen braunen Fluss.",
    ),
]


def tiny_tokenizer() -> bytes:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(CORPUS.read_text().replace("\t", "\n").splitlines()),
        model_writer=model,
        vocab_size=300,
        character_coverage=1.0,
        normalization_rule_name="identity",
        pad_id=0,
        eos_id=1,
        unk_id=2,
        bos_id=-1,
        minloglevel=2,
    )
    return model.getvalue()


def write_tiny(folder: Path, activation: str, tied: bool, dtype: torch.dtype) -> None:
    if folder.exists():
        return
    shape: dict[str, Any] = {
        "vocab_size": 304,
        "d_model": 32,
        "d_kv": 8,
        "num_heads": 3,
        "d_ff": 48,
        "num_layers": 2,
        "relative_attention_max_distance": 64,
        "feed_forward_proj": activation,
        "tie_word_embeddings": tied,
        "decoder_start_token_id": 0,
    }
    torch.manual_seed(1)
    model = T5ForConditionalGeneration(T5Config(**shape))
    if not tied:
        model.lm_head.weight = torch.nn.Parameter(torch.randn(304, 32) / 2)
    with torch.no_grad():
        for name, weight in model.named_parameters():
            if "layer_norm" in name or "relative_attention_bias" in name:
                weight += torch.randn_like(weight) / 4
    model.to(dtype).save_pretrained(folder)
    (folder / "generation_config.json").unlink()
    (folder / "config.json").write_text(json.dumps({"model_type": "t5"} | shape, indent=2) + "\n")
    (folder / "spiece.model").write_bytes(tiny_tokenizer())


def reference(name: str, spiece: str, stride: int) -> list[dict[str, Any]]:
    """Returns every stride-th logit at each target position."""
    model = T5ForConditionalGeneration.from_pretrained(name, dtype=torch.float32).eval()
    pieces = sentencepiece.SentencePieceProcessor(model_file=spiece)
    cases = []
    for pair in PAIRS:
        source, target = (pieces.encode(text) + [1] for text in pair)
        with torch.no_grad():
            out = model(input_ids=torch.tensor([source]), labels=torch.tensor([target]))
        logits = [[round(x, 5) for x in row] for row in out.logits[0, :, ::stride].tolist()]
        cases.append({"source": source, "target": target, "loss": out.loss.item(), "stride": stride, "logits": logits})
    return cases


def main() -> None:
    write_tiny(HERE / "tiny", "gated-gelu", False, torch.float32)
    write_tiny(HERE / "tiny-tied", "relu", True, torch.bfloat16)
    cases = {name: reference(str(HERE / name), str(HERE / name / "spiece.model"), 37) for name in ("tiny", "tiny-tied")}
    cases[SMALL] = reference(SMALL, hf_hub_download(SMALL, "spiece.model"), 499)
    (HERE / "logits.json").write_text(json.dumps(cases, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
