import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

import manifest from "../package.json";
import { until } from "./until";
import { which } from "./which";

const userSettings = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "chat.disableAIFeatures": true,
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
  "remote.autoForwardPorts": false,
  "files.autoSave": "off",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.activityBar.location": "hidden",
  "workbench.reduceMotion": "on",
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.stickyScroll.enabled": false,
  "editor.quickSuggestions": { other: "off" },
};

/** A code-server on loopback with the packaged extension installed, and a new home and project. */
export class Host {
  private readonly root = realpathSync(mkdtempSync(join(tmpdir(), "reword-vscode-")));
  readonly project = join(this.root, "handbook");
  private process?: ChildProcess;

  /** Returns the address at which the project opens. */
  async start(): Promise<string> {
    this.write("../user/User/settings.json", JSON.stringify(userSettings));
    this.setMachineSettings({});
    const folders = ["--user-data-dir", join(this.root, "user"), "--extensions-dir", join(this.root, "extensions")];
    // The cache stays the user's own, so that the model is fetched only once.
    const env = {
      ...process.env,
      PATH: [dirname(which("code-server")), process.env.PATH].join(delimiter), // it needs the Node that came with it
      XDG_CONFIG_HOME: join(this.root, "config"),
      XDG_DATA_HOME: join(this.root, "data"),
      EXTENSIONS_GALLERY: "{}",
    };
    const vsix = resolve(`reword-${process.platform}-${process.arch}-${manifest.version}.vsix`);
    execFileSync("code-server", [...folders, "--install-extension", vsix], { env });

    const flags = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
    const child = spawn("code-server", [...folders, ...flags.split(" ")], { env, detached: true });
    this.process = child;
    process.once("exit", () => this.kill()); // Ctrl-C does not reach a group of its own
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => (output += chunk.toString()));
    }
    const address = await until(() => /listening on (http:\S+)/.exec(output)?.[1] ?? assert.fail(output));
    return `${address}?folder=${encodeURIComponent(this.project)}`;
  }

  async stop(): Promise<void> {
    if (this.process && this.kill()) {
      await once(this.process, "exit");
    }
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Ends code-server's whole group, with the language server, and reports whether it was running. */
  private kill(): boolean {
    const { pid, exitCode, signalCode } = this.process ?? {};
    return pid !== undefined && exitCode === null && signalCode === null && process.kill(-pid, "SIGKILL");
  }

  path(name: string): string {
    return join(this.project, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  write(name: string, text: string, mode?: number): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text, { mode });
  }

  setMachineSettings(settings: object): void {
    this.write("../user/Machine/settings.json", JSON.stringify(settings));
  }

  /** Has the extension run its own program through a script that sets variables. Returns a way to get its process id. */
  async wrapServer(name: string, variables: Record<string, string> = {}): Promise<() => number> {
    const extensions = join(this.root, "extensions");
    const installed = readdirSync(extensions).find((folder) => folder.startsWith("reword.")) ?? assert.fail();
    const script = [
      "#!/bin/sh",
      ...Object.entries(variables).map(([key, value]) => `export ${key}='${value}'`),
      'if [ "$1" = lsp ]; then echo $$ >"$0.pid"; fi',
      `exec '${join(extensions, installed, "bin", "reword")}' "$@"`,
    ];
    this.write(`../${name}`, script.join("\n"), 0o755);
    this.setMachineSettings({ "reword.path": this.path(`../${name}`) });
    const pid = () => Number(this.read(`../${name}.pid`)) || assert.fail("the server has not started");
    await until(pid);
    return pid;
  }
}
