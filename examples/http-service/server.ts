import { createServer, type Server } from "node:http";
import { createRegistry } from "schemaferry";
import researchReport from "../../migrations/research-report.js";
import { createHandler, LIMITS } from "./service.js";

export function createService(): Server {
  const handle = createHandler(createRegistry([researchReport], { compile: "eager", limits: LIMITS }));
  return createServer(async (incoming, outgoing) => {
    try {
      const { method, url } = incoming;
      const body = method === "POST" ? incoming : undefined;
      const response = await handle(new Request(`http://localhost${url}`, { method, body, duplex: "half" }));
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
    } catch (error) {
      outgoing.destroy(error as Error);
    }
  });
}
