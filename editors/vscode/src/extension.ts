import { commands, type ExtensionContext, workspace } from "vscode";

import { tasks } from "./protocol";
import { Rewrites } from "./rewrites";
import { Server } from "./server";
import { needsRestart } from "./settings";
import { Status } from "./status";

let started: Server | undefined;

export function activate(context: ExtensionContext): void {
  const server: Server = new Server(context.extensionPath, (params) => rewrites.offer(params));
  const rewrites = new Rewrites(server);
  context.subscriptions.push(
    server,
    new Status(server),
    ...tasks.map((task) => commands.registerCommand(`reword.${task}`, () => rewrites.atCursor(task))),
    commands.registerCommand("reword.restart", () => server.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (needsRestart(change)) {
        await server.restart();
      } else if (change.affectsConfiguration("reword")) {
        await server.sendSettings();
      }
    }),
  );
  started = server;
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await started?.stop();
}
