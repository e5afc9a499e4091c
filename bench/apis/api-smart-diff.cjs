// api-smart-diff as a command: reads two descriptions, and prints their differences.
// It takes parsed values. The yaml package reads the YAML, since js-yaml refuses the indentation of Moby's files.
const { readFileSync } = require("node:fs");
const { apiCompare } = require("api-smart-diff");

const [before, after] = process.argv.slice(2).map((path) => {
  const text = readFileSync(path, "utf8");
  return path.endsWith(".json") ? JSON.parse(text) : require("yaml").parse(text);
});
for (const { type, action, path } of apiCompare(before, after).diffs) console.log(type, action, path.join("/"));
