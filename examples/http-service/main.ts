// npx tsx examples/http-service/main.ts
import { createService } from "./server.js";

const port = Number(process.env.PORT ?? 8080);
createService().listen(port, "127.0.0.1", () => console.log(`Listening on http://127.0.0.1:${port}/reports`));
