import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    isolate: false,
    // The default leaves one core idle.
    maxWorkers: "100%",
    // The bundle runs as Node loads it. Transformed, each call across modules would go through a getter.
    server: { deps: { external: [/\/dist\/[^/]+\.js$/] } },
  },
});
