// Stores research reports. It accepts three versions, holds one form, and answers in the version that a reader names.
// It needs only `Request` and `Response`: server.ts runs it on Node, and worker.ts on Cloudflare Workers.
import type { Failure, NormalizedOf, Registry } from "schemaferry";

export const LIMITS = { maxBytes: 2 ** 20 };
const EMITTED = ["1.1.0", "2.0.0"] as const;

type Answer = [status: number, body: unknown];

export function createHandler(registry: Registry<"research-report">): (request: Request) => Promise<Response> {
  const reports: NormalizedOf<"research-report">[] = [];

  async function store(request: Request): Promise<Answer> {
    const result = registry.normalize(await readBody(request));
    if (!result.ok) return answerFor(result, result.code === "too_large" ? 413 : 400);
    return [201, { id: reports.push(result.value), received: result.version }];
  }

  function load(id: number, wanted: string | null): Answer {
    const report = reports[id - 1];
    if (report === undefined) return [404, { code: "not_found" }];
    const version = EMITTED.find((each) => each === wanted);
    if (version === undefined) return [406, { code: "unsupported_version", supported: EMITTED }];
    const result = registry.emit("research-report", version, report);
    return result.ok ? [200, result.value] : answerFor(result, 406);
  }

  async function route(request: Request): Promise<Answer> {
    const { pathname, searchParams } = new URL(request.url);
    if (request.method === "POST" && pathname === "/reports") return store(request);
    const id = request.method === "GET" ? /^\/reports\/(\d+)$/.exec(pathname)?.[1] : undefined;
    return id === undefined ? [404, { code: "not_found" }] : load(Number(id), searchParams.get("version"));
  }

  return async (request) => {
    const [status, body] = await route(request);
    return Response.json(body, { status });
  };
}

/** Bytes, not text: the registry then sees invalid UTF-8. It keeps just enough to be refused as too large. */
async function readBody({ body }: Request): Promise<ArrayBuffer> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    if (size <= LIMITS.maxBytes) chunks.push(chunk);
    size += chunk.length;
  }
  return new Blob(chunks).arrayBuffer();
}

/** The issues are for the client, and the rest of a failure is for the log. */
function answerFor(failure: Failure, status: number): Answer {
  if (failure.fault === "contract" || failure.advice !== undefined) console.error(failure);
  if (failure.fault === "contract") return [500, { code: "internal_error" }];
  return [status, { code: failure.code, issues: failure.issues }];
}
