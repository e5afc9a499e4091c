import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { createProject, ROOT } from "../support/cli.js";

async function bundled(platform: "neutral" | "browser"): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [`${ROOT}test/platforms/answers.js`],
    absWorkingDir: createProject().root,
    platform,
    mainFields: ["module", "main"],
    globalName: "app",
    format: "iife",
    bundle: true,
    minify: true,
    write: false,
    logLevel: "error",
  });
  return outputFiles[0].text;
}

/** With no global but those of the language, and three that every platform has. */
function answersOf(code: string, strings: boolean, rounds = "") {
  const context = createContext({ TextDecoder, TextEncoder, URL }, { codeGeneration: { strings } });
  return JSON.parse(runInContext(`${code}; app.answers(${rounds})`, context));
}

test("a bundle needs nothing of Node's, and answers the same where generated code is forbidden", async () => {
  const [usual, browser] = await Promise.all([bundled("neutral"), bundled("browser")]);
  const { before, after } = answersOf(usual, false);
  expect(before.map(({ code = "ok" }) => code).join(" ")).toBe(
    "ok ok invalid_payload duplicate_key inexact_number too_deep invalid_json ok invalid_utf8 invalid_payload",
  );
  expect(after).toEqual(before);
  expect(answersOf(usual, true, "500")).toEqual({ before, after });
  expect(answersOf(browser, false, "0")).toEqual({ before, after });
  expect([usual, browser].map((code) => code.includes("new Function"))).toEqual([true, false]);
}, 60_000);
