import { InputError } from "../json/input-error.js";

/** An option that takes a whole number. */
export function integerOption(name: string, describe: string, minimum = 1) {
  const coerce = (text: string): number => {
    const value = Number(text);
    if (/^-?\d+$/.test(text) && Number.isSafeInteger(value) && value >= minimum) return value;
    throw new InputError(`--${name} takes one whole number from ${minimum} up, not "${text}".`);
  };
  return { describe, coerce };
}

/** `--format`, for the commands that print text or JSON. */
export const textOrJsonOption = {
  describe: "How to print the report",
  choices: ["text", "json"],
  default: "text" as "text" | "json",
} as const;
