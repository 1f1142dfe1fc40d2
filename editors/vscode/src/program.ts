import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import type { Executable } from "vscode-languageclient/node";

const startTimeout = 60_000; // a virus scanner can hold up a new program for long

/** Returns how to run the server, or throws an error that tells the writer what to do. */
export async function findServer(setting: string, extensionFolder: string): Promise<Executable> {
  const bundled = join(extensionFolder, "bin", process.platform === "win32" ? "reword.exe" : "reword");
  const command = setting.replace(/^~(?=[/\\])/, homedir) || bundled;
  // Not in the workspace: Windows looks for a program in the working folder before it looks on PATH.
  const options = { cwd: extensionFolder };

  const problem = await promisify(execFile)(command, ["--version"], { ...options, timeout: startTimeout }).then(
    ({ stdout }) => (stdout.startsWith("reword ") ? undefined : "is another program"),
    (error: unknown) => ((error as NodeJS.ErrnoException).code === "ENOENT" ? "is missing" : "does not run"),
  );
  if (problem) {
    const remedy = setting
      ? "Correct the setting reword.path, or clear it to use the program inside the extension."
      : `Install the .vsix for ${process.platform}-${process.arch}, or set reword.path to your own copy of reword.`;
    throw new Error(`${command} ${problem}. ${remedy}`);
  }
  return { command, args: ["lsp"], options };
}
