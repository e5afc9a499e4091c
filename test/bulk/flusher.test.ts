import { expect, it } from "vitest";
import { Flusher } from "../../src/bulk/output/flusher.js";

it("reports at the end a flush that failed on the way", async () => {
  const neverOpened = 2 ** 30;
  const flusher = new Flusher(neverOpened);
  flusher.wrote(1000);
  await flusher.finish();
  flusher.wrote(64 << 20);
  await expect(flusher.finish()).rejects.toMatchObject({ code: "EBADF" });
});
