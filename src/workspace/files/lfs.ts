const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:.+\r?\n)*?oid sha256:([\da-f]{64})$/m;
/** The specification keeps a pointer under this many bytes. */
const POINTER_SIZE = 1024;

/** The SHA-256 of the file that a Git LFS pointer stands for, if this is one. */
export function lfsObjectOf(content: Buffer): string | undefined {
  const found = content.length < POINTER_SIZE ? POINTER.exec(content.toString()) : null;
  return found?.index === 0 ? found[1] : undefined;
}
