import { execFileSync } from "node:child_process";

export function which(program: string): string {
  const script = 'command -v "$0" || { echo "$0 is not on PATH; .ci/run shows how to install it" >&2; exit 1; }';
  return execFileSync("sh", ["-c", script, program], { encoding: "utf8" }).trim();
}
