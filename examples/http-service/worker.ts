// The service as a Cloudflare Worker. After `schemaferry compile --out registry.mjs`, the first two imports can be
// `import { contracts, createRegistry } from "./registry.mjs"`, for a quarter of the size.
import { createRegistry } from "schemaferry";
import researchReport from "../../migrations/research-report.js";
import { createHandler, LIMITS } from "./service.js";

export default { fetch: createHandler(createRegistry([researchReport], { limits: LIMITS })) };
