"""Write golden.json: the ids that Hugging Face transformers gives for TEXTS.

Needs transformers and sentencepiece. Run: python golden.py
"""

import json
from pathlib import Path

from transformers import AutoTokenizer

TEXTS: list[str] = [
    "",
    "   ",
    "Simplify: The committee will endeavour to ascertain the root cause.",
    "Formalize: yeah we're gonna ship it tmrw lol, can't wait!!!",
    "Run X1 before X2, then read X10.",
    "  Leading, trailing   and repeated spaces.  ",
    "Tabs\tand\nline\r\nends",
    "No-break\u00a0space, thin\u2009space, wide\u3000space",
    "Zero\u200bwidth, soft\u00adhyphen, \ufeffmark",
    "\u201cCurly\u201d quotes, it\u2019s an em\u2014dash and an en\u2013dash\u2026",
    "Dr. O'Neil paid $1,234.56 (about \u20ac1.100) on 2024-03-09 at 5:30 p.m.",
    "Water is H\u2082O; the area is 5 m\u00b2, or \u00bd of it, at 20 \u00b0C.",
    "Composed caf\u00e9 and decomposed cafe\u0301",
    "A na\u00efve se\u00f1or in K\u00f8benhavn",
    "The \ufb01nal o\ufb03ce, \uff26\uff55\uff4c\uff4c width\u2122",
    "Gr\u00f6\u00dfere \u00c4nderungen dauern l\u00e4nger.",
    "\u00centreb\u0103ri \u0219i r\u0103spunsuri",
    "\u041f\u0440\u0438\u0432\u0435\u0442, \u043c\u0438\u0440",
    "\u4eca\u65e5\u306f\u6674\u308c\u3067\u3059\u3002We use it.",
    "A \U0001f469\u200d\U0001f4bb waves \U0001f44b\U0001f44b",
    "if a < b && c > d { return `x` ~ y ^ z \\ w }",
    "See https://example.com/a_b?c=d&e=f#g or write to pat@example.com.",
    "ALL CAPITALS, camelCase, snake_case and kebab-case",
    "antidisestablishmentarianism pseudopseudohypoparathyroidism",
    "Wait..... what?!?! ---- ==== **** 0000000",
    "A bell\u0007 and a delete\u007f",
]


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained("google/flan-t5-small")
    rows = [
        json.dumps({"text": text, "ids": tokenizer.encode(text, add_special_tokens=False)})
        for text in TEXTS
    ]
    Path(__file__).with_name("golden.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")


if __name__ == "__main__":
    main()
