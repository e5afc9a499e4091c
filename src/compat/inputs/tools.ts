export const weakenedHints = (..._: unknown[]): never[] => [];
