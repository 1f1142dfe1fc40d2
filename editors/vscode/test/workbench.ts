import assert from "node:assert/strict";

import { chromium, type Locator, type Page } from "playwright-core";

import { patience, until } from "./until";
import { which } from "./which";

const browserFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-sync",
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const retryAfter = { timeout: 20_000 };

/** VS Code's window, used through the keyboard as a writer would use it. */
export class Workbench {
  readonly underlines: Locator;
  readonly picker: Locator;
  readonly messages: Locator;
  readonly status: Locator;

  private constructor(readonly page: Page) {
    this.underlines = page.locator(".editor-instance .squiggly-info");
    this.picker = page.locator(".quick-input-widget");
    this.messages = page.locator(".notification-list-item-message", { hasText: /reword/i });
    this.status = page.locator('[id="reword.reword.status"]');
  }

  static async launch(): Promise<Workbench> {
    const browser = await chromium.launch({ executablePath: which("chromium"), args: browserFlags });
    const page = await browser.newPage({ viewport: { width: 1120, height: 560 } });
    page.setDefaultTimeout(patience);
    return new Workbench(page);
  }

  async load(address: string): Promise<void> {
    await this.page.goto(address, { waitUntil: "commit" });
    await this.page.locator(".explorer-folders-view .monaco-list-row").first().waitFor({ timeout: 2 * patience });
  }

  async close(): Promise<void> {
    await this.page.context().browser()?.close();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  /** Enters text in the box that Ctrl+P opens, and takes the row that appears. */
  private async quickOpen(text: string, row: string): Promise<void> {
    await until(async () => {
      await this.press("F1");
      await this.picker.locator(".quick-input-box input").fill(text, retryAfter);
      await this.picker.locator(".monaco-list-row.focused .label-name", { hasText: row }).first().waitFor(retryAfter);
    });
    await this.press("Enter");
  }

  async run(command: string): Promise<void> {
    await this.quickOpen(`>${command}`, command);
  }

  async openFile(path: string): Promise<void> {
    const name = path.slice(path.lastIndexOf("/") + 1);
    await this.quickOpen(path, name);
    await this.page.locator(`.editor-instance .monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.quickOpen(`:${line}:${column}`, `line ${line}`);
    await this.page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  /** Leaves the pointer on the title bar, where it brings up no tooltips. */
  async click(target: Locator): Promise<void> {
    await target.click();
    await this.page.mouse.move(100, 15);
  }

  /** Asks again if need be: VS Code drops the menu when one of its own requests comes right behind. */
  async chooseAction(title: string | RegExp, keys = ["Control+."]): Promise<void> {
    const menu = this.page.locator(".action-widget .monaco-list-row");
    await until(async () => {
      await this.press(...keys);
      await menu.first().waitFor(retryAfter);
      if ((await menu.filter({ hasText: title }).count()) === 0) {
        const titles = await menu.allInnerTexts();
        await this.press("Escape");
        assert.fail(`the menu has no ${String(title)}: ${titles.join(" | ")}`);
      }
    });
    await until(async () => {
      if ((await this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title }).count()) === 0) {
        await this.press("ArrowDown");
        assert.fail(`cannot reach ${String(title)}`);
      }
    });
    await this.press("Enter");
  }

  /** Waits for the picker, which is behind a message if the rewrite was slow. */
  async awaitSuggestions(): Promise<void> {
    const open = this.picker.getByPlaceholder(/^Press Enter/).filter({ visible: true });
    const show = this.page.locator(".notification-list-item").getByRole("button", { name: "Show", exact: true });
    await open.or(show).first().waitFor();
    if (await show.isVisible()) {
      await this.click(show);
    }
    await open.waitFor();
  }

  /** Returns the sentence that the picker says will result, without its marks. */
  async promised(): Promise<string> {
    const marked = await this.picker.locator(".quick-input-message").innerText();
    return marked.replace(/[«»\u200b]/g, "").trim();
  }

  /** Takes the highlighted suggestion whole, and returns what was promised. */
  async acceptAll(): Promise<string> {
    const promised = await this.promised();
    const reviews = await this.picker.getByPlaceholder(/to review/).isVisible();
    await this.press("Enter");
    if (reviews) {
      await this.picker.getByPlaceholder(/ticked changes/).waitFor();
      await this.press("Enter");
    }
    await this.picker.waitFor({ state: "hidden" });
    return promised;
  }

  async expectUnderlines(count: number): Promise<void> {
    await until(async () => {
      assert.equal(await this.underlines.count(), count);
    });
  }

  async expectOneMessage(pattern: RegExp): Promise<void> {
    await this.messages.filter({ hasText: pattern }).waitFor();
    const all = await this.messages.allInnerTexts();
    assert.equal(all.length, 1, all.join("\n"));
    const isCut = ({ scrollWidth, clientWidth }: Record<"scrollWidth" | "clientWidth", number>) => scrollWidth > clientWidth;
    assert.equal(await this.messages.evaluate(isCut), false, "the message is cut short");
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `out/screenshots/${name}.png` });
  }
}
