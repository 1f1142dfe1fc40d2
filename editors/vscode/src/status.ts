import { commands, Disposable, StatusBarAlignment, window, workspace } from "vscode";

import type { ModelState, Scores } from "./protocol";
import type { Server } from "./server";

const typingPause = 500; // milliseconds; scoring reads the whole document
const priority = 99; // just right of the language, as a narrow window cuts items from the left

/** Shows the active document's grade and formality, and what the model is doing. */
export class Status implements Disposable {
  private readonly item = window.createStatusBarItem("status", StatusBarAlignment.Right, priority);
  private readonly listeners: Disposable;
  private scores: Scores | null = null;
  private timer?: NodeJS.Timeout;

  constructor(private readonly server: Server) {
    this.item.name = "Reword";
    this.listeners = Disposable.from(
      server.onDidChange(() => {
        this.draw();
        this.rescoreIn(typingPause);
      }),
      window.onDidChangeActiveTextEditor(() => {
        this.rescoreIn(0);
      }),
      // This is also how VS Code tells of a change of language.
      workspace.onDidOpenTextDocument(() => {
        this.rescoreIn(typingPause);
      }),
      workspace.onDidChangeTextDocument(({ document }) => {
        if (document === window.activeTextEditor?.document) {
          this.rescoreIn(typingPause);
        }
      }),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.item.dispose();
  }

  private rescoreIn(delay: number): void {
    clearTimeout(this.timer);
    const timer = setTimeout(() => {
      void this.score().then((scores) => {
        if (timer === this.timer) {
          this.scores = scores;
          this.draw();
        }
      });
    }, delay);
    this.timer = timer;
  }

  private async score(): Promise<Scores | null> {
    const client = await this.server.running();
    const document = window.activeTextEditor?.document;
    if (!client || !document) {
      return null;
    }
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    // A request fails if the server stops, and the next start scores again.
    return client.sendRequest<Scores | null>("reword/scores", { textDocument }).catch(() => null);
  }

  private draw(): void {
    const { item, scores, server } = this;
    void commands.executeCommand("setContext", "reword.hasProse", scores !== null);
    if (server.failed) {
      item.text = "$(warning) Reword stopped";
      item.tooltip = "Click to start Reword again.";
      item.command = "reword.restart";
    } else {
      item.text = [scores && scoresText(scores), modelText(server.model)].filter(Boolean).join("  ");
      item.tooltip = scores ? scoresTooltip(scores) : "Reword";
      item.command = { title: "Settings", command: "workbench.action.openSettings", arguments: ["@ext:reword.reword"] };
    }
    if (item.text) {
      item.show();
    } else {
      item.hide();
    }
  }
}

function scoresText({ grade, formality }: Scores): string {
  return `$(book) Grade ${grade.toFixed(1)} · Formality ${formality.toFixed(1)}`;
}

function scoresTooltip({ words }: Scores): string {
  return [
    `Reword read ${words.toLocaleString("en")} ${words === 1 ? "word" : "words"}.`,
    "The grade is the years of school that a reader needs.",
    "Formality runs from -3 (casual) to 3 (formal).",
  ].join("\n");
}

function modelText({ state, percent }: ModelState): string {
  const progress = percent === undefined ? "" : ` ${percent}%`;
  switch (state) {
    case "downloading":
      return `$(cloud-download) Downloading model${progress}`;
    case "loading":
      return `$(loading~spin) Loading model${progress}`;
    default:
      return "";
  }
}
