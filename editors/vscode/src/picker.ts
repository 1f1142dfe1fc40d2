import { type QuickPick, type QuickPickItem, QuickInputButtons, window } from "vscode";

import type { Preview } from "./preview";
import type { Suggestion } from "./protocol";
import { describeEdit, editsOf, listEdits, markedText, withoutIcons, withoutLinks } from "./wording";

export interface Choice {
  suggestion: Suggestion;
  edits: number[];
}

/** Asks for a suggestion and then, if it has several edits, for those to make. */
export async function pick(title: string, suggestions: Suggestion[], preview: Preview): Promise<Choice | undefined> {
  for (;;) {
    const suggestion = await pickSuggestion(title, suggestions, preview);
    if (!suggestion) {
      return undefined;
    }
    const all = editsOf(suggestion.parts);
    const edits = all.length > 1 ? await pickEdits(title, suggestion, preview) : all;
    if (edits !== "back") {
      return edits.length > 0 ? { suggestion, edits } : undefined;
    }
  }
}

async function pickSuggestion(title: string, suggestions: Suggestion[], preview: Preview) {
  const picker = window.createQuickPick<QuickPickItem & { suggestion: Suggestion }>();
  picker.title = title;
  picker.items = suggestions.map((suggestion) => ({
    suggestion,
    label: withoutIcons(suggestion.text),
    // A restructuring is told by its label, such as "Active voice"; other suggestions by their edits.
    detail: withoutIcons(suggestion.label.startsWith(title) ? listEdits(suggestion, suggestions) : suggestion.label),
  }));
  const show = (suggestion?: Suggestion) => {
    if (suggestion) {
      const edits = editsOf(suggestion.parts);
      picker.placeholder = edits.length > 1 ? `Press Enter to review ${edits.length} changes` : "Press Enter to apply";
      showResult(picker, suggestion, edits);
      preview.show(suggestion, edits);
    }
  };
  show(suggestions[0]);
  picker.onDidChangeActive(([item]) => {
    show(item?.suggestion);
  });
  return ask(picker, () => picker.selectedItems[0]?.suggestion, undefined, undefined);
}

async function pickEdits(title: string, suggestion: Suggestion, preview: Preview): Promise<number[] | "back"> {
  const picker = window.createQuickPick<QuickPickItem & { edit: number }>();
  picker.title = title;
  picker.placeholder = "Press Enter to apply the ticked changes";
  picker.canSelectMany = true;
  picker.buttons = [QuickInputButtons.Back];
  picker.items = editsOf(suggestion.parts).map((edit) => ({
    edit,
    label: withoutIcons(describeEdit(suggestion.parts, edit)),
  }));
  picker.selectedItems = picker.items;
  const ticked = () => picker.selectedItems.map((item) => item.edit).sort((a, b) => a - b);
  const show = () => {
    showResult(picker, suggestion, ticked());
    preview.show(suggestion, ticked(), picker.activeItems[0]?.edit);
  };
  show();
  picker.onDidChangeSelection(show);
  picker.onDidChangeActive(show);
  return ask<number[] | "back">(picker, ticked, [], "back");
}

/** A row is cut to one line, but the prompt wraps, so it holds the whole sentence. */
function showResult(picker: QuickPick<QuickPickItem>, suggestion: Suggestion, edits: number[]): void {
  picker.prompt = withoutLinks(withoutIcons(markedText(suggestion.parts, edits)));
}

async function ask<T>(picker: QuickPick<QuickPickItem>, accepted: () => T, dismissed: T, back: T): Promise<T> {
  const answer = await new Promise<T>((resolve) => {
    picker.onDidAccept(() => {
      resolve(accepted());
    });
    picker.onDidTriggerButton(() => {
      resolve(back);
    });
    picker.onDidHide(() => {
      resolve(dismissed);
    });
    picker.show();
  });
  picker.dispose();
  return answer;
}
