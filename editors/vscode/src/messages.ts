import { window } from "vscode";
import { MessageType } from "vscode-languageclient/node";

import { withoutLinks } from "./wording";

const oneLineMessage = 60; // characters

/** Returns the button that the writer chose, if any. */
export function showMessage(type: MessageType, message: string, ...buttons: string[]): Thenable<string | undefined> {
  // VS Code cuts a message with no buttons to one line, which would hide the part that says what to do.
  if (buttons.length === 0 && message.length > oneLineMessage) {
    buttons.push("OK");
  }
  switch (type) {
    case MessageType.Error:
      return window.showErrorMessage(withoutLinks(message), ...buttons);
    case MessageType.Warning:
      return window.showWarningMessage(withoutLinks(message), ...buttons);
    default:
      return window.showInformationMessage(withoutLinks(message), ...buttons);
  }
}

export function inform(message: string, ...buttons: string[]): Thenable<string | undefined> {
  return showMessage(MessageType.Info, `Reword: ${message}`, ...buttons);
}

export function complain(problem: unknown, ...buttons: string[]): Thenable<string | undefined> {
  const message = problem instanceof Error ? problem.message : String(problem);
  return showMessage(MessageType.Error, `Reword: ${message}`, ...buttons);
}
