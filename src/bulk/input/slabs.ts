/** Room for a chunk's records and for what they are rewritten as. */
const SLAB_BYTES = 1 << 20;

/**
 * The memory that batches live in, used over and over. V8 answers a steady flow of fresh buffers with a full
 * collection every few megabytes.
 */
export class Slabs {
  private readonly free: ArrayBuffer[] = [];

  /** Room for `size` bytes, and for more than as many again behind them. */
  take(size: number): { bytes: Buffer<ArrayBuffer>; spare: Uint8Array } {
    const needed = Math.max(Math.ceil(size * 2.25), SLAB_BYTES);
    const slab = (needed === SLAB_BYTES ? this.free.pop() : undefined) ?? Buffer.allocUnsafeSlow(needed).buffer;
    return { bytes: Buffer.from(slab, 0, size), spare: new Uint8Array(slab, size) };
  }

  /** Nothing may read the slab afterwards. */
  give(slab: ArrayBuffer): void {
    if (slab.byteLength === SLAB_BYTES) this.free.push(slab);
  }
}
