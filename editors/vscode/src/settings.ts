import { commands, window, workspace } from "vscode";
import { find } from "./program";

export const SECTION = "saveproof";

/** The program to run. If there is none, tells the user what to do. */
export function program(): string | undefined {
  const setting = workspace.getConfiguration(SECTION).get("path", "");
  const found = find(setting, workspace.workspaceFolders?.[0]?.uri.fsPath);
  if (found === undefined) {
    const where = setting === "" ? "on the PATH" : "where the setting saveproof.path says";
    void window
      .showErrorMessage(
        `saveproof was not found ${where}, so nothing is being checked.`,
        "Set the path",
      )
      .then(
        (choice) =>
          choice && commands.executeCommand("workbench.action.openSettings", "saveproof.path"),
      );
  }
  return found;
}

export function minLevel(): string {
  return workspace.getConfiguration(SECTION).get("minLevel", "warning");
}
