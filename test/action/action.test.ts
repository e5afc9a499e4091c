import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { keepComment } from "../../action/comment.js";
import { createProject, ENVIRONMENT, ROOT } from "../support/cli.js";

/** GitHub's issue comments, on the loopback address. Others have filled more than the first page. */
async function mockGitHub() {
  const comments = Array.from({ length: 120 }, (_, id) => ({ id, body: "Looks fine" }));
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://mock");
    const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const route = `${request.method} ${pathname.replace("/repos/o/r/issues/", "")}`;
    if (request.headers.authorization !== "Bearer writer") return answer(403, {});
    if (route === "GET 7/comments") {
      const [size, page] = ["per_page", "page"].map((name) => Number(searchParams.get(name)));
      return answer(200, comments.slice((page - 1) * size, page * size));
    }
    if (route === "POST 7/comments")
      return answer(201, comments.push({ id: comments.length, ...(await json(request)) }));
    const comment = comments.find(({ id }) => route === `PATCH comments/${id}`);
    return comment ? answer(200, Object.assign(comment, await json(request))) : answer(404, {});
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    written: () => comments.slice(120).map(({ body }) => body),
  };
}

test("one comment is kept up to date, and a quiet pass starts none", async () => {
  const { url, written } = await mockGitHub();
  const place = { issues: `${url}/repos/o/r/issues`, number: 7, token: "writer", step: ["ci"] };
  await keepComment(place, "Passed", false);
  expect(written()).toEqual([]);
  await keepComment(place, "Failed", true);
  await keepComment(place, "Passed", false);
  await keepComment({ ...place, step: ["other"] }, "Undecided", true);
  expect(written()).toEqual([expect.stringMatching(/-->\nPassed$/), expect.stringMatching(/-->\nUndecided$/)]);
});

test("the action annotates, sums up and comments, and its verdict stands where it may not comment", async () => {
  const { url, written } = await mockGitHub();
  const project = createProject({
    "my api/a.json": { enum: ["a", "b"] },
    "../event.json": { pull_request: { number: 7, base: { ref: "main" } } },
  });
  project.commit();
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  project.write({ "my api/a.json": { enum: ["a"] } });

  const { inputs, runs } = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
  const run = (token) => {
    const given = { paths: "my api\n", token };
    const expand = (text) =>
      text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => given[name] ?? inputs[name].default);
    const env = {
      ...ENVIRONMENT,
      ...Object.fromEntries(Object.entries(runs.steps[0].env).map(([name, text]) => [name, expand(text)])),
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_API_URL: url,
      GITHUB_REPOSITORY: "o/r",
      GITHUB_EVENT_PATH: project.path("../event.json"),
      GITHUB_OUTPUT: project.path("../output"),
      GITHUB_STEP_SUMMARY: project.path("../summary"),
      RUNNER_TEMP: project.path(".."),
    };
    return new Promise((resolve) =>
      execFile("bash", ["-c", runs.steps[0].run], { cwd: project.root, env }, (error, stdout) =>
        resolve({ code: error?.code, stdout }),
      ),
    );
  };
  expect(await run("writer")).toEqual({ code: 1, stdout: expect.stringContaining("::error file=my api/a.json,") });
  expect(written()).toEqual([expect.stringContaining("### Failed: 1 breaking change.")]);
  expect(project.read("../summary")).toContain("enum-narrowed");
  expect(project.read("../output")).toBe("status=fail\n");
  expect(await run("reader")).toEqual({
    code: 1,
    stdout: expect.stringContaining("::warning::The comment was not written"),
  });
});

test("the pre-commit hook fails a break since the last commit", () => {
  const [{ entry, args }] = parse(readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8"));
  const project = createProject({ "a.json": { enum: ["a", "b"] } });
  project.commit();
  project.write({ "a.json": { enum: ["a"] } });
  expect(project.run([...entry.split("schemaferry ")[1].split(" "), ...args]).status).toBe(1);
});
