export { refuse } from "../operations/refusal.js";
