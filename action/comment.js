import { createHash } from "node:crypto";

const PAGE = 100;

/** Updates the comment that this step wrote before. Where there is none, it writes one if the report `isNews`. */
export async function keepComment({ issues, number, token, step }, report, isNews) {
  const request = async (method, url, body) => {
    const response = await fetch(url, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        "x-github-api-version": "2022-11-28",
      },
      body: body && JSON.stringify({ body }),
      signal: AbortSignal.timeout(30_000),
    });
    if (!response.ok) throw new Error(`GitHub answered ${response.status}`);
    return response.json();
  };
  const marker = `<!-- schemaferry ${createHash("sha256").update(JSON.stringify(step)).digest("hex").slice(0, 12)} -->`;
  const body = `${marker}\n${report}`;

  for (let page = 1, count = PAGE; count === PAGE; page++) {
    const comments = await request("GET", `${issues}/${number}/comments?per_page=${PAGE}&page=${page}`);
    // A reply that quotes the comment holds the marker too, but does not start with it.
    const own = comments.find((comment) => comment.body?.startsWith(marker));
    if (own?.body === body) return;
    if (own) return void (await request("PATCH", `${issues}/comments/${own.id}`, body));
    count = comments.length;
  }
  if (isNews) await request("POST", `${issues}/${number}/comments`, body);
}
