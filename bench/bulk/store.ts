import { appendFileSync, writeFileSync } from "node:fs";
import { toV2, toV3 } from "./schemas.js";

const WORDS = "the order arrived late and one part was missing so please send it again with a new invoice".split(" ");
/** Payloads repeat after this many records, so that writing a store takes less time than migrating it. */
const DISTINCT = 3000;

/** Writes tickets of about 1 KB as JSON Lines, by default a third in each version. One in ten has text outside ASCII. */
export function writeStore(path: string, count: number, majorOf = (index: number) => (index % 3) + 1): void {
  const payloads = Array.from({ length: DISTINCT }, (_, index) => JSON.stringify(ticket(index, majorOf(index))));
  writeFileSync(path, "");
  for (let first = 0; first < count; first += DISTINCT) {
    const lines = payloads.slice(0, count - first).map((payload, index) => {
      const envelope = `"id":"t-${first + index}","type":"ticket","schemaVersion":"${majorOf(index)}.0.0"`;
      return `{${envelope},"createdAt":"2026-03-01T09:30:00Z","payload":${payload}}\n`;
    });
    appendFileSync(path, lines.join(""));
  }
}

function ticket(index: number, major: number): unknown {
  const words = (length: number, from: number) =>
    Array.from({ length }, (_, offset) => WORDS[(index + from + offset * 7) % WORDS.length]).join(" ");
  const v1 = {
    subject: words(8, 0),
    requester: index % 10 === 0 ? `Équipe ${index} → café` : `customer-${index}`,
    urgent: index % 4 === 0,
    labels: words(4, 1).split(" "),
    comments: Array.from({ length: 6 + (index % 5) }, (_, turn) => ({
      author: `agent-${(index + turn) % 40}`,
      text: words(10, turn),
      minutes: (index * turn) % 90,
    })),
  };
  return [v1, toV2(v1), toV3(toV2(v1))][major - 1];
}
