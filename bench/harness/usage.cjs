// Preloaded into a measured process: reports its peak memory and CPU time on descriptor 3.
const { readFileSync, writeSync } = require("node:fs");

function usage() {
  const used = process.resourceUsage();
  if (process.platform !== "linux") return used;
  // Linux starts a child's `maxRSS` at its parent's size.
  return { ...used, maxRSS: Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]) };
}

if (require("node:worker_threads").isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(usage())));
