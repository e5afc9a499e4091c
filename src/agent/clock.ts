/** The present time, as a date or as milliseconds since the epoch. */
export type Clock = () => number | Date;

export function timeOn(clock: Clock = Date.now): number {
  return Number(clock());
}
