import { defineConfig } from "vitest/config";

/** These mock a module, which works only where no other file has loaded it. */
const MOCKING = ["test/differential/random-pairs.test.ts", "test/release/models.test.ts"];

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The default leaves one core idle.
    maxWorkers: "100%",
    projects: [
      { extends: true, test: { name: "shared", include: ["test/**/*.test.ts"], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: "isolated", include: MOCKING } },
    ],
  },
});
