export { type StrictReply, type StrictSchema, toOpenAiStrict } from "../index.js";
