import assert from "node:assert/strict";
import { describe, it } from "node:test";

import type { Part } from "../src/protocol";
import { describeEdit, editsOf, listEdits, markedText, withoutIcons, withoutLinks } from "../src/wording";

describe("a suggestion's wording", () => {
  const parts: Part[] = [
    { text: "We need " },
    { text: "an", newText: "a", edit: 0 },
    { text: " **" },
    { text: "additional", newText: "further", edit: 0 },
    { text: "** disk\r\n  " },
    { text: "in order ", newText: "", edit: 1 },
    { text: "to go" },
    { text: "", newText: " on", edit: 2 },
    { text: "." },
  ];

  it("names each edit once", () => {
    assert.deepEqual(
      editsOf(parts).map((edit) => describeEdit(parts, edit)),
      ["an … additional → a … further", "remove “in order”", "add “on”"],
    );
  });

  it("lists first the edits that its rivals lack", () => {
    const rivals = [{ parts }, { parts: parts.filter((part) => part.edit !== 2) }];
    assert.match(listEdits({ parts }, rivals), /^add “on” {2}· {2}an … additional/);
  });

  it("makes and marks only the edits that are taken", () => {
    assert.equal(markedText(parts, [0, 1, 2]), "We need «a» **«further»** disk to go «on».");
    assert.equal(markedText(parts, [1]), "We need an **additional** disk to go.");
  });

  it("keeps the edits of a long selection in sight", () => {
    const long = [{ text: "a word ".repeat(200) }, { text: "utilize", newText: "use", edit: 0 }, { text: " it." }];
    assert.equal(markedText(long, [0]), "a word a word … word a word «use» it.");
  });

  it("keeps the writer's text as text", () => {
    assert.equal(withoutIcons("Run $(pwd) or $(a b)."), "Run \\$(pwd) or $(a b).");
    assert.doesNotMatch(withoutLinks("See [this](command:workbench.action.quit)."), /\]\(/);
  });
});
