// Stores research reports. It accepts three versions, holds one form, and answers in the version that a reader names.
import { createServer, type IncomingMessage, type Server } from "node:http";
import { createRegistry, type Failure, type NormalizedOf } from "schemaferry";
import researchReport from "../../migrations/research-report.js";

const MAX_BYTES = 2 ** 20;
const EMITTED = ["1.1.0", "2.0.0"] as const;

type Answer = [status: number, body: unknown];

export function createService(): Server {
  const registry = createRegistry([researchReport], { compile: "eager", limits: { maxBytes: MAX_BYTES } });
  const reports: NormalizedOf<"research-report">[] = [];

  async function store(request: IncomingMessage): Promise<Answer> {
    const result = registry.normalize(await readBody(request));
    if (!result.ok) return answerFor(result, result.code === "too_large" ? 413 : 400);
    return [201, { id: reports.push(result.value), received: result.version }];
  }

  function fetch(id: number, wanted: string | null): Answer {
    const report = reports[id - 1];
    if (report === undefined) return [404, { code: "not_found" }];
    const version = EMITTED.find((each) => each === wanted);
    if (version === undefined) return [406, { code: "unsupported_version", supported: EMITTED }];
    const result = registry.emit("research-report", version, report);
    return result.ok ? [200, result.value] : answerFor(result, 406);
  }

  async function route(request: IncomingMessage): Promise<Answer> {
    const [path = "", query] = (request.url ?? "").split("?");
    if (request.method === "POST" && path === "/reports") return store(request);
    const id = request.method === "GET" ? /^\/reports\/(\d+)$/.exec(path)?.[1] : undefined;
    return id === undefined
      ? [404, { code: "not_found" }]
      : fetch(Number(id), new URLSearchParams(query).get("version"));
  }

  return createServer((request, response) => {
    route(request).then(
      ([status, body]) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body)),
      (error) => response.destroy(error),
    );
  });
}

/** Bytes, not text: the registry then sees invalid UTF-8. It keeps just enough to be refused as too large. */
async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    if (size <= MAX_BYTES) chunks.push(chunk);
    size += chunk.length;
  }
  return Buffer.concat(chunks);
}

function answerFor(failure: Failure, status: number): Answer {
  if (failure.fault === "input") return [status, { code: failure.code, issues: failure.issues }];
  console.error(failure);
  return [500, { code: "internal_error" }];
}
