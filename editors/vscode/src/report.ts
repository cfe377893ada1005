// Runs verify or audit on a folder, and shows the report as a page.
import { once } from "node:events";
import { text } from "node:stream/consumers";
import {
  type LogOutputChannel,
  ProgressLocation,
  ViewColumn,
  type WorkspaceFolder,
  window,
  workspace,
} from "vscode";
import { start, stop } from "./program";
import { program } from "./settings";

/** Passed, found something, and undecided. With any other status there is no report. */
const FINISHED = [0, 1, 3];

export async function showReport(verb: "verify" | "audit", log: LogOutputChannel): Promise<void> {
  const path = program();
  const folder = path === undefined ? undefined : await chooseFolder();
  if (path === undefined || folder === undefined) {
    return;
  }
  if (!(await saveDocumentsIn(folder))) {
    void window.showErrorMessage(
      `saveproof ${verb} reads the game from disk, and a file was not saved.`,
    );
    return;
  }
  const title = `saveproof ${verb}`;
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  await window.withProgress(options, async (_, cancellation) => {
    const game = folder.uri.fsPath;
    const child = start(path, [verb, game, "--format", "html"], game);
    cancellation.onCancellationRequested(() => stop(child));
    const [[status], page, messages] = await Promise.all([
      once(child, "close"),
      text(child.stdout),
      text(child.stderr),
    ]);
    if (cancellation.isCancellationRequested) {
      return;
    }
    log.info(`${title} ended with status ${status}\n${messages}`);
    if (FINISHED.includes(status) && page !== "") {
      const panel = window.createWebviewPanel(
        "saveproof",
        `${title}: ${folder.name}`,
        ViewColumn.Active,
        { enableFindWidget: true },
      );
      panel.webview.html = page;
    } else {
      // A message can quote the game, and a notification would make a link of [text](target).
      const cause = messages.trim().split("\n").at(-1)?.replaceAll("](", "] (");
      void window.showErrorMessage(cause || `${title} ended with status ${status}.`);
    }
  });
}

async function chooseFolder(): Promise<WorkspaceFolder | undefined> {
  const folders = workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    void window.showErrorMessage("Open the game's folder first.");
  }
  return folders.length > 1 ? window.showWorkspaceFolderPick() : folders[0];
}

async function saveDocumentsIn(folder: WorkspaceFolder): Promise<boolean> {
  const unsaved = workspace.textDocuments.filter(
    (document) =>
      document.isDirty && workspace.getWorkspaceFolder(document.uri)?.index === folder.index,
  );
  return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
}
