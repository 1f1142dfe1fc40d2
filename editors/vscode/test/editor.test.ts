// Runs the packaged extension, with the real server and model, in a real VS Code.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after, afterEach, before, describe, it } from "node:test";

import { Host } from "./host";
import { until } from "./until";
import { Workbench } from "./workbench";

const chord = "Shift+Alt+W";
const complex = "Remove any superfluous files in order to expedite the transfer.";
const informal = "The old server is kinda slow, so it's gonna take a while.";
const passive = "The report was written by the new intern.";

describe("Reword in VS Code", () => {
  const host = new Host();
  let ui: Workbench;
  let file = "";

  async function open(name: string, text: string): Promise<void> {
    file = name;
    host.write(name, text);
    await ui.openFile(host.path(name));
  }

  /** Saves, so that the text is compared byte for byte. */
  async function expectText(text: string): Promise<void> {
    await until(async () => {
      await ui.press("Control+s");
      assert.equal(host.read(file), text);
    });
  }

  async function rewrite(key: string): Promise<void> {
    await ui.press(chord, key);
    await ui.awaitSuggestions();
  }

  const restrictedMode = () => ui.page.locator(".statusbar").getByText("Restricted Mode");

  before(async () => {
    host.write(".vscode/settings.json", JSON.stringify({ "reword.path": host.path("planted") }));
    host.write("planted", '#!/bin/sh\necho ran >"$0.log"\n', 0o755);
    host.write("planted.log", "");
    execFileSync("git", ["init", "--quiet", host.project]);
    ui = await Workbench.launch();
    await ui.load(await host.start());
    await ui.run("View: Toggle Primary Side Bar Visibility");
  });

  afterEach(async (test) => {
    await ui.screenshot(`after ${test.name.replace(/\W+/g, " ")}`);
    await ui.press("Escape");
    await ui.run("Notifications: Clear All Notifications");
    await ui.run("View: Revert and Close Editor");
  });

  after(async () => {
    await host.stop();
    await ui.close();
  });

  it("underlines with no settings, and runs no program from an untrusted workspace", async () => {
    await open("finding.md", "We utilize the old server.\n");
    await ui.expectUnderlines(1);
    await ui.status.filter({ hasText: /Grade \d+\.\d · Formality -?\d\.\d/ }).waitFor();
    await restrictedMode().waitFor();
    assert.equal(host.read("planted.log"), "");
  });

  it("checks and rewrites a commit message in its box", async () => {
    await ui.click(restrictedMode());
    await ui.click(ui.page.getByRole("button", { name: /^Trust\b/ }).first());
    await restrictedMode().waitFor({ state: "hidden" });
    await ui.run("View: Close All Editors");
    await ui.run("Source Control: Focus on Changes View");
    const box = ui.page.locator(".scm-editor").first();
    await ui.click(box);
    await ui.type("We utilize the cache.");
    await box.locator(".squiggly-info").waitFor();
    await ui.chooseAction(/^Simplify:/, [chord, "s"]);
    await box.locator(".view-line", { hasText: /We\suse\sthe\scache/ }).waitFor();
    await ui.press("Control+a", "Delete");
    await ui.run("View: Toggle Primary Side Bar Visibility");
  });

  it("explains a finding on hover", async () => {
    await open("hover.md", "# Notes\n\nWe utilize the old server.\n");
    await ui.expectUnderlines(1);
    await ui.goTo(3, 6);
    await until(async () => {
      await ui.press("Control+k", "Control+i"); // anything that redraws the line closes a hover
      await ui.page.locator(".monaco-hover", { hasText: /Plainer: use/ }).waitFor({ timeout: 20_000 });
    });
  });

  it("applies a quick fix after an emoji and in CRLF text, and undoes it", async () => {
    const text = "# Notes\r\n\r\n😀 We **utilize** the old server.\r\n";
    await open("fix.md", text);
    await ui.expectUnderlines(1);
    await ui.press("ArrowDown", "ArrowDown", ...Array<string>(9).fill("ArrowRight"));
    await ui.chooseAction('Replace "utilize" with "use"');
    await expectText(text.replace("utilize", "use"));
    await ui.press("Control+z");
    await expectText(text);
  });

  it("previews a simplification without changing the text", async () => {
    const text = readFileSync("../../docs/example.md", "utf8");
    await open("backup.md", text);
    await ui.underlines.first().waitFor();
    await ui.goTo(text.split("\n").findIndex((line) => line.includes("superfluous")) + 1, 5);
    await rewrite("s");
    assert.match(await ui.picker.locator(".quick-input-message").innerText(), /^Remove .*«.+».* transfer\.\s*$/);
    const drawn = ui.page.locator('.view-line [class*="TextEditorDecorationType"]', { hasText: "superfluous" });
    await drawn.waitFor();
    await ui.status.filter({ hasText: "Grade" }).waitFor();
    await ui.screenshot("vscode");
    await ui.press("Escape");
    await drawn.waitFor({ state: "detached" });
    await expectText(text);
  });

  it("takes some of a suggestion's edits and leaves the rest", async () => {
    await open("some.md", `${complex}\n`);
    await ui.underlines.first().waitFor();
    await rewrite("s");
    const whole = await ui.promised();
    await ui.press("Enter");
    await ui.picker.getByPlaceholder(/ticked changes/).waitFor();
    await ui.picker.getByRole("checkbox", { name: /^superfluous →/, checked: true }).first().waitFor();
    await ui.press("ArrowDown", "Space");
    await ui.picker.locator(".quick-input-message", { hasText: "superfluous" }).waitFor();
    await ui.screenshot("edits");
    const some = await ui.promised();
    assert.ok(some !== whole && some !== complex, some);
    await ui.press("Enter");
    await expectText(`${some}\n`);
  });

  for (const [task, sentence] of Object.entries({ simplify: complex, formalize: informal, restructure: passive })) {
    it(`can ${task} a sentence, and undo that in one step`, async () => {
      const around = (middle: string) => `# Notes\n\nIt rained. ${middle} We left.\n`;
      await open(`${task}.md`, around(sentence));
      await ui.goTo(3, 15);
      await rewrite(task.charAt(0));
      await ui.screenshot(task);
      const promised = await ui.acceptAll();
      assert.notEqual(promised, sentence);
      await expectText(around(promised));
      await ui.press("Control+z");
      await expectText(around(sentence));
    });
  }

  it("rewrites a selection of sentences as one undo step", async () => {
    const text = "We utilize the old server. We will commence the work on Monday.\n";
    await open("selection.md", text);
    await ui.expectUnderlines(2);
    await ui.press("Control+a");
    await rewrite("s");
    const promised = await ui.acceptAll();
    assert.doesNotMatch(promised, /utilize|commence/);
    await expectText(`${promised}\n`);
    await ui.press("Control+z");
    await expectText(text);
  });

  it("opens the picker from the menu of fixes", async () => {
    await open("menu.md", `We utilize the old server. ${passive}\n`);
    await ui.expectUnderlines(1);
    await ui.goTo(1, 32);
    await ui.chooseAction("Restructure…");
    await ui.awaitSuggestions();
    const promised = await ui.acceptAll();
    await expectText(`We utilize the old server. ${promised}\n`);
  });

  it("allows a word", async () => {
    await open("allow.md", "We ascertain the cause.\n");
    await ui.expectUnderlines(1);
    await ui.goTo(1, 6);
    await ui.chooseAction("Allow this word");
    await ui.expectUnderlines(0);
    assert.match(host.read(".reword.toml"), /allow = \[\s*"ascertain"/);
  });

  it("follows a change in VS Code's settings", async () => {
    await open("settings.md", "We like the old server.\n");
    host.setMachineSettings({ "reword.ban": ["server"] });
    await ui.expectUnderlines(1);
    host.setMachineSettings({});
    await ui.expectUnderlines(0);
    assert.deepEqual(await ui.messages.allInnerTexts(), []);
  });

  it("works in an untitled file", async () => {
    await ui.press("Control+Alt+n"); // Ctrl+N belongs to the browser
    await ui.page.locator('.monaco-editor.focused[data-uri^="untitled:"]').waitFor();
    await ui.type("We utilize the old server.");
    await ui.expectUnderlines(1);
    await rewrite("s");
    await ui.acceptAll();
    await ui.page.locator(".view-line", { hasText: /^We\suse\sthe\sold\sserver\.$/ }).waitFor();
  });

  it("lets the writer type during a slow rewrite, and never damages the text", async () => {
    const pid = await host.wrapServer("slow");
    await open("slow.md", `${complex}\n`);
    await ui.underlines.first().waitFor();
    await ui.goTo(1, 20);

    process.kill(pid(), "SIGSTOP"); // a paused server is as slow as the test needs, on any machine
    try {
      await ui.press(chord, "s");
      await ui.page.locator(".statusbar").getByText("Reword: Simplify").waitFor();
      await ui.press("Home");
      await ui.type("Start here. ");
    } finally {
      process.kill(pid(), "SIGCONT");
    }
    await ui.expectOneMessage(/the rewrite is ready/);
    assert.equal(await ui.picker.isVisible(), false);
    await ui.awaitSuggestions();
    const promised = await ui.acceptAll();
    await expectText(`Start here. ${promised}\n`);
  });

  it("drops a rewrite whose sentence has changed since it was offered", async () => {
    await open("stale.md", `${complex}\n`);
    await ui.underlines.first().waitFor();
    await rewrite("s");
    const changed = "Keep every file until the transfer is done.\n";
    host.write(file, changed);
    await ui.page.locator(".view-line", { hasText: /Keep\severy\sfile/ }).waitFor();
    await ui.acceptAll();
    await ui.expectOneMessage(/the sentence has changed/);
    await expectText(changed);
  });

  it("restarts a server that has crashed", async () => {
    const pid = await host.wrapServer("crashing");
    await open("crash.md", "We utilize the old server.\n");
    await ui.expectUnderlines(1);
    process.kill(pid(), "SIGKILL");
    await ui.type("We commence at noon. ");
    await ui.expectUnderlines(2);
    assert.deepEqual(await ui.messages.allInnerTexts(), []);
  });

  it("names the mistake in a settings file once, and goes on", async (test) => {
    test.after(() => {
      rmSync(host.path("team"), { recursive: true });
    });
    host.write("team/.reword.toml", 'audiense = "plain"\n');
    await open("team/mistake.md", "We utilize the old server.\n");
    await ui.expectUnderlines(1);
    await ui.type("We commence at noon. ");
    await ui.expectUnderlines(2);
    await ui.expectOneMessage(/\.reword\.toml:1: .*nearest valid key is "audience"/);
  });

  it("shows the first download, says once that it failed, and still finds words", async (test) => {
    const hub = createServer((_, response) => {
      response.flushHeaders(); // and then nothing, until the line is cut
    });
    const cutLine = () => {
      hub.close();
      hub.closeAllConnections();
    };
    test.after(cutLine);
    await once(hub.listen(0, "127.0.0.1"), "listening");
    await host.wrapServer("first-use", {
      XDG_CACHE_HOME: host.path("../empty"),
      HF_HUB_CACHE: host.path("../empty/hub"),
      HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}`,
      HF_HUB_OFFLINE: "",
      HF_HUB_DOWNLOAD_TIMEOUT: "600",
      HF_TOKEN: "",
    });
    await open("download.md", "We utilize the old server.\n");
    await ui.expectUnderlines(1);
    await ui.press(chord, "s");
    await ui.expectOneMessage(/downloading the base model/);
    await ui.status.filter({ hasText: "Downloading model" }).waitFor();
    await ui.screenshot("download");
    await ui.type("We commence at noon. ");
    await ui.expectUnderlines(2);

    await ui.run("Notifications: Clear All Notifications");
    cutLine();
    await ui.expectOneMessage(/cannot download.*reword model pull/i);
    await ui.type("We utilize it daily. ");
    await ui.expectUnderlines(3);
  });

  it("says once what to do about a missing program, and recovers", async () => {
    await open("missing.md", "We utilize the old server.\n");
    host.setMachineSettings({ "reword.path": host.path("../nowhere/reword") });
    await ui.expectOneMessage(/nowhere\/reword is missing\. Correct the setting reword\.path/);
    await ui.status.filter({ hasText: "Reword stopped" }).waitFor();
    await ui.screenshot("missing");
    host.setMachineSettings({});
    await ui.status.filter({ hasText: "Grade" }).waitFor();
    await ui.expectUnderlines(1);
    assert.equal(host.read("planted.log"), "", "a trusted workspace does not choose the program either");
  });
});
