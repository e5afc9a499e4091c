export { oncePer } from "../view/once.js";
