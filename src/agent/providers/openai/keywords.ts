export type { Unexpressed } from "../index.js";
