import { type ConfigurationChangeEvent, workspace } from "vscode";

/** The settings that the extension reads as it starts the server, which would refuse them as unknown. */
const ownKeys = ["path", "inlay-hints", "trace"];

export function serverSettings(): Record<string, unknown> {
  const all = workspace.getConfiguration().get<Record<string, unknown>>("reword", {});
  return Object.fromEntries(Object.entries(all).filter(([key]) => !ownKeys.includes(key)));
}

export function needsRestart(change: ConfigurationChangeEvent): boolean {
  return ownKeys.some((key) => change.affectsConfiguration(`reword.${key}`));
}

/** Its scope is "machine", so VS Code never reads it from a workspace. */
export function programSetting(): string {
  const value = workspace.getConfiguration("reword").get("path");
  return typeof value === "string" ? value.trim() : "";
}

export function showsInlayHints(): boolean {
  return workspace.getConfiguration("reword").get("inlay-hints") === true;
}
