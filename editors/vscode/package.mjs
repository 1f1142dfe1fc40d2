// Builds a .vsix with the server inside. With no flags it is for this machine, and lands in this folder.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const { values: flags } = parseArgs({
  options: {
    target: { type: "string", default: `${process.platform}-${process.arch}` },
    server: { type: "string" }, // a folder with the target's program, and the notices that go with it
    version: { type: "string" },
    out: { type: "string" },
  },
});

rmSync("bin", { recursive: true, force: true });
if (flags.server) {
  cpSync(flags.server, "bin", { recursive: true });
} else if (flags.target === `${process.platform}-${process.arch}`) {
  const env = { ...process.env, CGO_ENABLED: "0" };
  execFileSync("go", ["build", "-ldflags=-s -w", "-o", "bin/", "../../cmd/reword"], { env, stdio: "inherit" });
  cpSync("../../analysis/tables/NOTICE", "bin/NOTICE");
} else {
  throw new Error("another machine's --target needs a --server built for it; .ci/release does both");
}
cpSync("../../LICENSE", "LICENSE");

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

const bundled = new Set(Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
const licences = [...bundled].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `== ${folder} ==\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync("out/THIRD-PARTY", licences.join("\n"));

await createVSIX({
  target: flags.target,
  version: flags.version,
  packagePath: flags.out,
  updatePackageJson: false,
  dependencies: false,
  allowMissingRepository: true,
});
