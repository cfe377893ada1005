import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { commandLine, find, type Machine, start } from "./program";

function machine(windows: boolean, PATH: string, ...files: string[]): Machine {
  const home = windows ? "C:\\Users\\A B" : "/home/a";
  return { windows, home, env: { PATH }, isFile: (path) => files.includes(path) };
}

test("the PATH is searched, but never the current folder", () => {
  const linux = machine(false, ".::/usr/bin:/opt/s p", "saveproof", "/opt/s p/saveproof");
  assert.equal(find("", "/game", linux), "/opt/s p/saveproof");
  const windows = machine(
    true,
    'C:\\bin;"C:\\s p"',
    "C:\\bin\\saveproof",
    "C:\\s p\\saveproof.cmd",
  );
  assert.equal(find("", undefined, windows), "C:\\s p\\saveproof.cmd");
});

test("the setting names the program or its folder, and has no fallback", () => {
  const linux = machine(
    false,
    "/bin",
    "/bin/saveproof",
    "/home/a/sp/bin/saveproof",
    "/game/t/saveproof",
  );
  assert.equal(find("~/sp", "/game", linux), "/home/a/sp/bin/saveproof");
  assert.equal(find("t/saveproof", "/game", linux), "/game/t/saveproof");
  assert.equal(find("/mistyped", "/game", linux), undefined);
});

test("on Windows the batch file wins over the shell script beside it", () => {
  const windows = machine(true, "", "C:\\s p\\saveproof", "C:\\s p\\saveproof.cmd");
  assert.equal(find('"C:/s p/saveproof"', undefined, windows), "C:\\s p\\saveproof.cmd");
  assert.equal(find("C:\\s p", undefined, windows), "C:\\s p\\saveproof.cmd");
});

test("no path reaches the command line of cmd.exe", () => {
  const line = commandLine("C:\\R&D 100%\\saveproof.cmd", ["lsp"], machine(true, ""));
  assert.equal(line.args.at(-1), '""%SAVEPROOF_WORD_0%" "%SAVEPROOF_WORD_1%""');
  assert.equal(line.env.SAVEPROOF_WORD_0, "C:\\R&D 100%\\saveproof.cmd");
  assert.equal(line.windowsVerbatimArguments, true);
});

test("arguments arrive as they were given", async () => {
  const child = start(process.execPath, ["-p", "process.argv[1]", "a b $HOME; é"]);
  assert.equal((await text(child.stdout)).trim(), "a b $HOME; é");
});
