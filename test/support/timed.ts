/** Runs `work`, and times it by the clock or, where other processes took the machine for a while, by CPU time. */
export function timed<T>(work: () => T): { result: T; milliseconds: number } {
  const [usage, start] = [process.cpuUsage(), performance.now()];
  const result = work();
  const elapsed = performance.now() - start;
  const { user, system } = process.cpuUsage(usage);
  return { result, milliseconds: Math.min(elapsed, (user + system) / 1000) };
}
