/** Some platforms forbid it, and Cloudflare Workers only once they have started, so the answer is not kept. */
export function canGenerateCode(): boolean {
  try {
    return new Function("return true")();
  } catch {
    return false;
  }
}
