import { INPUT_FORMS, type InputForm } from "../bulk/input/scanner.js";
import type { StoreRequest } from "../bulk/request.js";
import { InputError } from "../json/input-error.js";
import { parsePointer } from "../json/pointer.js";
import { integerOption } from "./options.js";

export const storeFiles = {
  describe: "JSON Lines, JSON arrays, documents or folders of them, gzipped or not; standard input if none, or for -",
  variadic: true,
  optional: true,
} as const;

/** For the commands that read stored records. */
export const storeOptions = {
  type: { type: "string", describe: "The one type to work on, and the type of records that name none" },
  pointer: { type: "string", describe: "Where in a record the artifact sits, as a JSON Pointer such as /body" },
  "assume-version": { type: "string", describe: "The version of artifacts that name none" },
  "input-format": {
    choices: INPUT_FORMS,
    describe: "How files hold their records; told from their content by default",
  },
  jobs: integerOption("jobs", "How many threads work. By default one a core, at most 4, for 128 MB of input or more"),
  "max-record-bytes": integerOption("max-record-bytes", "The size limit of one record; 16 MB, or a contract's own"),
} as const;

interface StoreArguments extends Pick<StoreRequest, "jobs" | "maxRecordBytes"> {
  files: string[];
  type?: string | undefined;
  pointer?: string | undefined;
  assumeVersion?: string | undefined;
  inputFormat?: InputForm | undefined;
}

export function storeRequestFrom(args: StoreArguments): StoreRequest {
  const { files, type, assumeVersion, inputFormat, jobs, maxRecordBytes } = args;
  if (files.length === 0 && process.stdin.isTTY) {
    throw new InputError("Name the files or folders to read, or pipe records to standard input.");
  }
  const pointer = parsePointer(args.pointer ?? "");
  if (pointer === undefined)
    throw new InputError(`--pointer takes a JSON Pointer such as /body, not "${args.pointer}".`);
  const paths = files.length === 0 ? ["-"] : files;
  return { paths, selection: { type, pointer, assumeVersion }, form: inputFormat, jobs, maxRecordBytes };
}
