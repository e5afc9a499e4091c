// Runs the built command again and again in this one process, and makes one more of its file operations fail each time.
// It takes the command's path, a scenario as JSON, and the file to write what each run left behind to.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const [cli, scenario, report] = process.argv.slice(2);
const { args, files } = JSON.parse(scenario);
const diskFull = (syscall) => Object.assign(new Error("ENOSPC"), { code: "ENOSPC", errno: -28, syscall });

let countdown = Number.POSITIVE_INFINITY;
let failed;
/** The descriptor whose last write was cut short, and which takes no more. */
let full;

function sabotage(name) {
  const real = fs[name];
  const syscall = name.replace("Sync", "");
  fs[name] = (...values) => {
    const [target, bytes] = values;
    const isOurs = target !== 2 && (typeof target === "number" || String(target).includes("data"));
    const isFull = syscall === "write" && target === full;
    if (!isFull && !(isOurs && isWriting(syscall, values) && countdown-- === 0)) return real(...values);
    failed ??= syscall;
    const callback = name === syscall ? values.at(-1) : undefined;
    if (syscall === "write" && !isFull && bytes.length > 1) {
      full = target;
      const written = writeSync(target, bytes.subarray(0, 1));
      return callback ? process.nextTick(callback, null, written, bytes) : written;
    }
    if (syscall === "close") closeSync(target);
    if (callback) return process.nextTick(callback, diskFull(syscall));
    throw diskFull(syscall);
  };
}

/** Node opens and closes files to load modules too. */
function isWriting(syscall, [target]) {
  return syscall !== "close" || fs.readlinkSync(`/proc/self/fd/${target}`).includes("data");
}

const { writeSync, closeSync } = fs;
for (const name of ["write", "fsync", "close"]) for (const suffix of ["", "Sync"]) sabotage(name + suffix);
for (const name of ["openSync", "renameSync", "mkdirSync", "rmdirSync", "fchmodSync"]) sabotage(name);
syncBuiltinESMExports();

const { exit } = process;
let exited;
process.exit = (code) => {
  exited ??= code;
};
process.setMaxListeners(0);
process.argv = [process.execPath, cli, "migrate", ...args];

const runs = [];
do {
  fs.rmSync("data", { recursive: true, force: true });
  fs.mkdirSync("data/empty", { recursive: true });
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join("data", name), text);
  fs.truncateSync("stdout");
  [countdown, failed, full, exited] = [runs.length, undefined, undefined, undefined];
  await import(`${pathToFileURL(cli)}?run=${runs.length}`);
  // A run that has failed may still be closing a file, which must not count towards the next.
  do await setImmediate();
  while (process.getActiveResourcesInfo().some((kind) => /^(?:FSReq|Immediate)/.test(kind)));
  [countdown, full] = [Number.POSITIVE_INFINITY, undefined];
  const left = fs.readdirSync("data", { recursive: true }).filter((name) => fs.statSync(join("data", name)).isFile());
  const texts = Object.fromEntries(left.map((name) => [name, fs.readFileSync(join("data", name), "utf8")]));
  runs.push({ failed, status: exited ?? process.exitCode, files: texts, stdout: fs.readFileSync("stdout", "utf8") });
} while (failed !== undefined);
fs.writeFileSync(report, JSON.stringify(runs));
exit(0);
