// RFC 3339: section 5.6, and appendix A for durations.
import { type Format, whole } from "./format.js";

const MULTIPLE_OF_FOUR = "(?:0[48]|[2468][048]|[13579][26])";
const LEAP_YEAR = String.raw`(?:\d\d${MULTIPLE_OF_FOUR}|(?:00|${MULTIPLE_OF_FOUR})00)`;
const MONTH_AND_DAY = String.raw`(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const DATE = String.raw`(?:\d{4}-${MONTH_AND_DAY}|${LEAP_YEAR}-02-29)`;
const HOUR_AND_MINUTE = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const USUAL_DATE = String.raw`(?:(?:19[89]|20\d)\d-${MONTH_AND_DAY}|20(?:00|24|28)-02-29)`;
const USUAL_TIME = String.raw`${HOUR_AND_MINUTE}:[0-5]\d(?:\.\d{3}|\.\d{6})?(?:Z|[+-](?:0[1-9]|1[0-2]):(?:00|30))`;
const MINUTES_A_DAY = 24 * 60;

function timeAfter(prefix: string, usualPrefix: string, examples: string[]): Format {
  const withSeconds = (seconds: string): string =>
    whole(String.raw`${prefix}${HOUR_AND_MINUTE}:${seconds}(?:\.\d+)?(?:[Zz]|[+-]${HOUR_AND_MINUTE})`);
  return {
    pattern: withSeconds(String.raw`(?:[0-5]\d|60)`),
    quick: new RegExp(withSeconds(String.raw`[0-5]\d`)),
    refinement: { test: hasNoStrayLeapSecond, certain: withSeconds(String.raw`[0-5]\d`) },
    examples,
    usual: whole(usualPrefix + USUAL_TIME),
  };
}

/** A leap second falls in the last minute of a UTC day. */
function hasNoStrayLeapSecond(text: string): boolean {
  const start = text[2] === ":" ? 0 : "2000-01-01T".length;
  if (text[start + 6] !== "6") return true;
  const minutesAt = (index: number): number =>
    Number(text.slice(index, index + 2)) * 60 + Number(text.slice(index + 3, index + 5));
  const offset = /z$/i.test(text) ? 0 : minutesAt(text.length - 5) * (text.at(-6) === "-" ? -1 : 1);
  return (minutesAt(start) - offset + 1) % MINUTES_A_DAY === 0;
}

export const date: Format = {
  pattern: whole(DATE),
  quick: new RegExp(whole(DATE)),
  examples: ["2024-01-01", "2024-01-02", "2024-01-03"],
  usual: whole(USUAL_DATE),
};

export const time = timeAfter("", "", ["12:00:00Z", "12:00:00+01:00", "12:00:00.000Z", "23:59:60Z"]);

export const dateTime = timeAfter(`${DATE}[Tt]`, `${USUAL_DATE}T`, [
  "2024-01-01T12:00:00Z",
  "2024-01-01T12:00:00+01:00",
  "2024-01-01T12:00:00.000Z",
  "2016-12-31T23:59:60Z",
]);

const DURATION_DATE = String.raw`\d+(?:D|M(?:\d+D)?|Y(?:\d+M(?:\d+D)?)?)`;
const DURATION_TIME = String.raw`T\d+(?:S|M(?:\d+S)?|H(?:\d+M(?:\d+S)?)?)`;

export const duration: Format = {
  pattern: whole(String.raw`P(?:${DURATION_DATE}(?:${DURATION_TIME})?|${DURATION_TIME}|\d+W)`),
  examples: ["P1D", "PT1H", "P1W"],
};
