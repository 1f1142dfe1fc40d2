import { commands, type Disposable, EventEmitter, window } from "vscode";
import {
  CloseAction,
  DidChangeConfigurationNotification,
  type ErrorHandler,
  type Executable,
  type InitializeParams,
  LanguageClient,
  RevealOutputChannelOn,
  ShowMessageNotification,
} from "vscode-languageclient/node";

import { complain, showMessage } from "./messages";
import { findServer } from "./program";
import type { ModelState, SuggestParams } from "./protocol";
import { programSetting, serverSettings, showsInlayHints } from "./settings";

// The server knows which languages hold prose. On a remote host this code runs there, and sees "file".
const documentSelector = ["file", "untitled", "vscode-scm"].map((scheme) => ({ scheme }));

class Client extends LanguageClient {
  // The library pulls diagnostics only for tabs, which would leave out the commit box.
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.diagnostic;
  }

  // The library shows several raw messages for one failure. They go to the log, and Server shows one.
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** Keeps one language server running, and says why if it cannot. */
export class Server implements Disposable {
  model: ModelState = { state: "unloaded" };
  failed = false;

  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;

  private readonly log = window.createOutputChannel("Reword", { log: true });
  private client?: Client;
  private restarts = Promise.resolve();

  constructor(
    private readonly extensionFolder: string,
    private readonly choose: (params: SuggestParams) => Promise<void>,
  ) {}

  /** Waits for a start that is under way. */
  async running(): Promise<LanguageClient | undefined> {
    await this.restarts;
    return this.client?.isRunning() ? this.client : undefined;
  }

  restart(): Promise<void> {
    this.restarts = this.restarts.then(async () => {
      await this.stop();
      this.failed = false;
      try {
        this.client = this.newClient(await findServer(programSetting(), this.extensionFolder));
        await this.client.start();
      } catch (error) {
        this.fail(error);
      }
    });
    return this.restarts;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.debug("The server was not stopped cleanly.", error);
    });
  }

  async sendSettings(): Promise<void> {
    const client = await this.running();
    await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: { reword: serverSettings() } });
  }

  dispose(): void {
    this.changes.dispose();
    this.log.dispose();
  }

  private newClient(executable: Executable): Client {
    const client: Client = new Client("reword", "Reword", executable, {
      documentSelector,
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: (...details) => restartPolicy.error(...details),
        closed: async () => {
          const result = await restartPolicy.closed();
          if (result.action === CloseAction.DoNotRestart) {
            this.fail('the server keeps stopping. The log says why; run "Reword: Restart Server" to try again.');
          }
          return result;
        },
      },
      middleware: {
        workspace: { configuration: (params) => params.items.map(serverSettings) },
        provideInlayHints: (document, range, token, next) => (showsInlayHints() ? next(document, range, token) : []),
        executeCommand: (command, args, next): unknown =>
          command === "reword.choose" ? this.choose(args[0] as SuggestParams) : next(command, args),
      },
    });
    const restartPolicy: ErrorHandler = client.createDefaultErrorHandler();
    client.onDidChangeState(() => {
      this.setModel({ state: "unloaded" });
    });
    client.onNotification("$/reword/model", (model: ModelState) => {
      this.setModel(model);
    });
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      void showMessage(type, message);
    });
    return client;
  }

  private setModel(model: ModelState): void {
    this.model = model;
    this.changes.fire();
  }

  private fail(problem: unknown): void {
    if (this.failed) {
      return;
    }
    this.failed = true;
    this.changes.fire();
    void complain(problem, "Open Settings", "Show Log").then((button) => {
      if (button === "Open Settings") {
        void commands.executeCommand("workbench.action.openSettings", "reword.path");
      } else if (button === "Show Log") {
        this.log.show();
      }
    });
  }
}
