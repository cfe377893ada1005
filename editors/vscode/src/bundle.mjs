// Bundles the extension into one file, with the licences of the packages in it beside that.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "target",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap(
    (file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  ),
);
const licences = [await readFile("../../LICENSE", "utf8")];
for (const folder of packages) {
  for (const name of (await readdir(folder)).filter((file) => /^licen[cs]e/i.test(file))) {
    licences.push(`${folder}\n\n${await readFile(`${folder}/${name}`, "utf8")}`);
  }
}
await writeFile("target/LICENSES.txt", licences.join("\n----\n\n"));
