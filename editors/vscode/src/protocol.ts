// What Reword's server adds to the Language Server Protocol; see docs/editors.md.
import type { Command, Range, TextDocumentIdentifier } from "vscode-languageclient";

export const tasks = ["simplify", "formalize", "restructure"] as const;
export type Task = (typeof tasks)[number];

export interface SuggestParams {
  textDocument: TextDocumentIdentifier;
  range: Range;
  task: Task;
}

export interface SuggestResult {
  suggestions: Suggestion[];
  /** Why there are none. */
  reason?: string;
}

export interface Suggestion {
  label: string;
  /** The new sentence, without markup. */
  text: string;
  range: Range;
  /** The source in `range`, cut up. */
  parts: Part[];
  command: Command;
}

/** A piece of the source. Those with the same `edit` number change together, or not at all. */
export interface Part {
  text: string;
  newText?: string;
  edit?: number;
}

export interface Scores {
  grade: number;
  formality: number;
  words: number;
}

export interface ModelState {
  state: string;
  percent?: number;
}
