// Finds and starts the saveproof program. Nothing here needs VS Code.
import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";

export interface Machine {
  windows: boolean;
  home: string;
  env: NodeJS.ProcessEnv;
  isFile(path: string): boolean;
}

const thisMachine: Machine = {
  windows: process.platform === "win32",
  home: homedir(),
  env: process.env,
  isFile(path) {
    try {
      return statSync(path).isFile();
    } catch {
      return false;
    }
  },
};

/** The program that a setting names, from a workspace's folder, or else the one on the PATH. */
export function find(
  setting: string,
  folder: string | undefined,
  machine = thisMachine,
): string | undefined {
  const path = machine.windows ? win32 : posix;
  // Windows cannot run the shell script that lies beside saveproof.cmd.
  const ending = machine.windows ? ".cmd" : "";
  const name = `saveproof${ending}`;
  // Explorer's "Copy as path" adds the quotes.
  const typed = setting.trim().replace(/^"(.*)"$/, "$1");
  if (typed === "" || typed === "saveproof") {
    return (machine.env.PATH ?? "")
      .split(path.delimiter)
      .map((entry) => entry.replaceAll('"', ""))
      .filter((entry) => path.isAbsolute(entry))
      .map((entry) => path.join(entry, name))
      .find(machine.isFile);
  }
  const named = path.resolve(
    folder ?? machine.home,
    typed.replace(/^~(?=$|[\\/])/, () => machine.home),
  );
  return [named + ending, named, path.join(named, name), path.join(named, "bin", name)].find(
    machine.isFile,
  );
}

/** What to spawn. Only cmd.exe can run a batch file, and it would take & or % in a path as its own. */
export function commandLine(program: string, args: string[], machine = thisMachine) {
  if (!machine.windows || !/\.(cmd|bat)$/i.test(program)) {
    return { file: program, args, env: machine.env, windowsVerbatimArguments: false };
  }
  // It expands a variable once, so what the variable holds stays as it is between the quotes.
  const words = [program, ...args].map((word, i) => [`SAVEPROOF_WORD_${i}`, word] as const);
  return {
    file: machine.env.ComSpec ?? "cmd.exe",
    args: ["/d", "/v:off", "/s", "/c", `"${words.map(([name]) => `"%${name}%"`).join(" ")}"`],
    env: { ...machine.env, ...Object.fromEntries(words) },
    windowsVerbatimArguments: true,
  };
}

export function start(
  program: string,
  words: string[],
  cwd?: string,
): ChildProcessWithoutNullStreams {
  const { file, args, ...options } = commandLine(program, words);
  return spawn(file, args, { ...options, cwd, windowsHide: true });
}

/** On Windows, ending cmd.exe alone would leave Java running. */
export function stop(child: ChildProcessWithoutNullStreams): void {
  if (thisMachine.windows && child.exitCode === null) {
    execFile("taskkill", ["/pid", String(child.pid), "/t", "/f"], () => {});
  } else {
    child.kill();
  }
}
