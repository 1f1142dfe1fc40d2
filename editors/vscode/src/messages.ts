import { window } from "vscode";

import { withoutLinks } from "./wording";

export function inform(message: string, ...buttons: string[]): Thenable<string | undefined> {
  return window.showInformationMessage(withoutLinks(`Reword: ${message}`), ...buttons);
}

export function complain(problem: unknown, ...buttons: string[]): Thenable<string | undefined> {
  const message = problem instanceof Error ? problem.message : String(problem);
  return window.showErrorMessage(withoutLinks(`Reword: ${message}`), ...buttons);
}
