import { oncePer } from "../once.js";

type Matcher = (text: string) => boolean;

interface Passed {
  texts: string[];
  /** The one that is expected next. */
  next: number;
}

let isRecording = false;
const inUse: Passed[] = [];

/**
 * A pattern or format that recalls the strings that it passed on their way into an upgrader. They mostly come out
 * unchanged and in order, and comparing a string with itself is far quicker than matching it again.
 */
export const recalling = oncePer((matches: Matcher): Matcher => {
  const passed: Passed = { texts: [], next: 0 };
  return (text) => {
    if (!isRecording && passed.next < passed.texts.length && passed.texts[passed.next] === text) {
      passed.next++;
      return true;
    }
    if (!matches(text)) return false;
    if (isRecording && passed.texts.push(text) === 1) inUse.push(passed);
    return true;
  };
});

export function recordMatches(isOn: boolean): void {
  isRecording = isOn;
}

/** What is recalled stays true, but it is part of somebody's artifact. */
export function forgetMatches(): void {
  isRecording = false;
  for (let passed = inUse.pop(); passed !== undefined; passed = inUse.pop()) {
    passed.texts = [];
    passed.next = 0;
  }
}
