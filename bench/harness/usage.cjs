// Preloaded into a measured process: reports its peak memory and CPU time on descriptor 3.
if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));
}
