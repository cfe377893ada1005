import type { LogOutputChannel } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { start } from "./program";
import { minLevel, program } from "./settings";

/** The language server's process. Starts and stops take turns, so there is never a second. */
export class Server {
  private client: LanguageClient | undefined;
  private turn = Promise.resolve();

  constructor(private readonly log: LogOutputChannel) {}

  restart(): Promise<void> {
    void this.stop();
    return this.inTurn(async () => {
      const path = program();
      if (path !== undefined) {
        this.client = new LanguageClient("saveproof", async () => start(path, ["lsp"]), {
          // By name, since VS Code has no language for .luau files without another extension.
          documentSelector: [{ scheme: "file", pattern: "**/*.{lua,luau}" }],
          initializationOptions: { minLevel: minLevel() },
          outputChannel: this.log,
        });
        await this.client.start();
      }
    });
  }

  stop(): Promise<void> {
    return this.inTurn(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose();
    });
  }

  /** The client tells the user of its own failures. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(step).catch((failure) => this.log.error(String(failure)));
    return this.turn;
  }
}
