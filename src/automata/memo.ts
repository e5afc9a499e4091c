const MAX_ENTRIES = 2000;

/** Remembers the results for the latest keys, so that a long-lived process does not keep every pattern that it met. */
export function memo<T>(make: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      if (results.size === MAX_ENTRIES) results.delete(results.keys().next().value as string);
      result = make(key);
      results.set(key, result);
    }
    return result;
  };
}
