import {
  type DecorationOptions,
  type Disposable,
  Range,
  type TextDocument,
  TextEditorRevealType,
  ThemeColor,
  window,
} from "vscode";

import type { Suggestion } from "./protocol";
import { oneLine } from "./wording";

/** Draws edits over the text, as tracked changes, without making them. */
export class Preview implements Disposable {
  private readonly removed = window.createTextEditorDecorationType({
    textDecoration: "line-through",
    backgroundColor: new ThemeColor("diffEditor.removedTextBackground"),
  });
  private readonly added = window.createTextEditorDecorationType({
    after: {
      color: new ThemeColor("editor.foreground"),
      backgroundColor: new ThemeColor("diffEditor.insertedTextBackground"),
    },
  });

  constructor(private readonly document: TextDocument) {}

  /** Shows the edits that are taken, and scrolls to the one in focus. */
  show(suggestion: Suggestion, taken: number[], focus = taken[0]): void {
    const editor = window.activeTextEditor;
    if (editor?.document !== this.document) {
      return; // a commit box, for one, has no editor that an extension can draw in
    }
    const removed: Range[] = [];
    const added: DecorationOptions[] = [];
    for (const { part, range } of this.locate(suggestion)) {
      if (part.edit !== undefined && taken.includes(part.edit)) {
        removed.push(range);
        const margin = part.text && part.newText ? "0 0 0 0.4em" : "0";
        added.push({ range, renderOptions: { after: { contentText: oneLine(part.newText ?? ""), margin } } });
      }
      if (part.edit !== undefined && part.edit === focus) {
        editor.revealRange(range, TextEditorRevealType.InCenter); // the picker covers the top
      }
    }
    editor.setDecorations(this.removed, removed);
    editor.setDecorations(this.added, added);
  }

  dispose(): void {
    this.removed.dispose();
    this.added.dispose();
  }

  /** Finds nothing if the text has moved since the server answered. */
  private locate({ range: { start, end }, parts }: Suggestion) {
    const { document } = this;
    const whole = new Range(start.line, start.character, end.line, end.character);
    if (document.getText(whole) !== parts.map((part) => part.text).join("")) {
      return [];
    }
    let offset = document.offsetAt(whole.start);
    return parts.map((part) => {
      const from = document.positionAt(offset);
      offset += part.text.length;
      return { part, range: new Range(from, document.positionAt(offset)) };
    });
  }
}
