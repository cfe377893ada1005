import { commands, type ExtensionContext, window, workspace } from "vscode";
import { showReport } from "./report";
import { Server } from "./server";
import { SECTION } from "./settings";

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("saveproof", { log: true });
  server = new Server(log);
  context.subscriptions.push(
    log,
    commands.registerCommand("saveproof.verify", () => showReport("verify", log)),
    commands.registerCommand("saveproof.audit", () => showReport("audit", log)),
    commands.registerCommand("saveproof.restart", () => server?.restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SECTION)) {
        void server?.restart();
      }
    }),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
