// The step of action.yml. It runs from a checkout with nothing installed, so it uses Node's own modules alone.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { keepComment } from "./comment.js";

// The gate runs the project's migrations, which have no use for the token.
const { INPUT_TOKEN: token, ...env } = process.env;
const event = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8"));
const split = (text = "", separator) => text.split(separator).flatMap((part) => part.trim() || []);

function commandPath() {
  try {
    const manifest = createRequire(join(process.cwd(), "index.js")).resolve("schemaferry/package.json");
    return join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin.schemaferry);
  } catch {
    console.log(
      "::error::Add schemaferry to the project's development dependencies, and install them before this step.",
    );
    process.exit(2);
  }
}

/** A push that starts a branch has no commit before it. */
function revision() {
  if (env.INPUT_AGAINST) return env.INPUT_AGAINST;
  if (event.pull_request) return `origin/${event.pull_request.base.ref}`;
  if (event.merge_group) return event.merge_group.base_sha;
  if (/[^0]/.test(event.before ?? "")) return event.before;
  return `origin/${event.repository?.default_branch ?? "HEAD"}`;
}

const file = join(mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), "schemaferry-")), "report.md");
const paths = split(env.INPUT_PATHS, "\n");
const options = [`--against=${revision()}`, "--format=github", `--report=markdown=${file}`];
const args = [commandPath(), "check", ...options, ...split(env.INPUT_OPTIONS, /\s/), "--", ...paths];
const code = spawnSync(process.execPath, args, { env, stdio: "inherit" }).status ?? 2;
const status = { 0: "pass", 1: "fail", 3: "undecided" }[code] ?? "error";
const report = existsSync(file) ? readFileSync(file, "utf8") : "### The gate could not run. Its log says why.\n";

appendFileSync(env.GITHUB_OUTPUT, `status=${status}\n`);
appendFileSync(env.GITHUB_STEP_SUMMARY, `\n${report}`);
process.exitCode = code;

if (event.pull_request && env.INPUT_COMMENT === "true") {
  const issues = `${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}/issues`;
  const step = [env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.INPUT_FOLDER, ...paths];
  // A pass with no table has nothing to say, unless an earlier comment says otherwise.
  const isNews = status !== "pass" || /^\| /m.test(report);
  try {
    await keepComment({ issues, number: event.pull_request.number, token, step }, report, isNews);
  } catch (error) {
    // A pull request from a fork has a token that cannot write. The verdict stands.
    console.log(`::warning::The comment was not written: ${error.message}. The job's summary has the report.`);
  }
}
