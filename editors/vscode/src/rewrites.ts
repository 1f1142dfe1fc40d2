import {
  type CancellationToken,
  CancellationTokenSource,
  commands,
  ProgressLocation,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";
import { ErrorCodes, type LanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";

import { complain, inform } from "./messages";
import { pick } from "./picker";
import { Preview } from "./preview";
import type { SuggestParams, SuggestResult, Suggestion, Task } from "./protocol";
import type { Server } from "./server";

const titles: Record<Task, string> = { simplify: "Simplify", formalize: "Formalize", restructure: "Restructure" };
const longestWait = 15_000; // milliseconds; after that, as after a download, the writer is doing something else

/** Takes a request for a rewrite from the key press to the edit, one at a time. */
export class Rewrites {
  private latest?: CancellationTokenSource;

  constructor(private readonly server: Server) {}

  async atCursor(task: Task): Promise<void> {
    const editor = window.activeTextEditor;
    if (!editor) {
      void inform("put the cursor in a sentence first.");
      return;
    }
    if (this.server.failed) {
      await this.server.restart(); // which says what is wrong, if it still is
    }
    const convert = (await this.server.running())?.code2ProtocolConverter;
    if (convert) {
      const textDocument = convert.asTextDocumentIdentifier(editor.document);
      await this.offer({ textDocument, range: convert.asRange(editor.selection), task });
    }
  }

  async offer(params: SuggestParams): Promise<void> {
    const client = await this.server.running();
    const uri = Uri.parse(params.textDocument.uri).toString(); // the server may spell it another way
    const document = workspace.textDocuments.find((open) => open.uri.toString() === uri);
    if (!client || !document) {
      return;
    }
    this.latest?.cancel();
    const request = (this.latest = new CancellationTokenSource());
    const { token } = request;
    const title = titles[params.task];
    const undisturbed = watchWriter(document);

    const suggestions = await window.withProgress(
      { location: ProgressLocation.Window, title: `Reword: ${title}`, cancellable: true },
      (_, cancelButton) => {
        cancelButton.onCancellationRequested(() => {
          request.cancel();
        });
        return suggest(client, params, token);
      },
    );
    if (suggestions.length === 0 || token.isCancellationRequested) {
      return;
    }
    // A picker that opened now would catch the writer's keys, and Enter would apply it unread.
    if (undisturbed() || (await inform("the rewrite is ready.", "Show"))) {
      await choose(title, suggestions, document);
    }
  }
}

/** Returns a test of whether the writer has done nothing but wait since now. */
function watchWriter(document: TextDocument): () => boolean {
  const { version } = document;
  const editor = window.activeTextEditor;
  const deadline = Date.now() + longestWait;
  return () => document.version === version && window.activeTextEditor === editor && Date.now() < deadline;
}

/** Tells the writer why, if it returns none. */
async function suggest(client: LanguageClient, params: SuggestParams, token: CancellationToken): Promise<Suggestion[]> {
  try {
    const { suggestions, reason } = await client.sendRequest<SuggestResult>("reword/suggest", params, token);
    if (reason && !token.isCancellationRequested) {
      void inform(reason);
    }
    return suggestions;
  } catch (error) {
    const code = error instanceof ResponseError ? error.code : undefined;
    if (code === ErrorCodes.PendingResponseRejected) {
      void inform("the server stopped during the rewrite. Ask again.");
    } else if (code !== LSPErrorCodes.RequestCancelled && code !== LSPErrorCodes.ContentModified) {
      void complain(error);
    }
    return [];
  }
}

async function choose(title: string, suggestions: Suggestion[], document: TextDocument): Promise<void> {
  const preview = new Preview(document);
  const choice = await pick(title, suggestions, preview).finally(() => {
    preview.dispose();
  });
  if (choice) {
    // The server makes the edit, since only it can fit one to text that has changed meanwhile.
    const { command } = choice.suggestion;
    await commands.executeCommand(command.command, command.arguments?.[0], choice.edits);
  }
}
