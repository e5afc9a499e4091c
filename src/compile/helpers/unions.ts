export { UNION_TOOLS as unions } from "../../validate/explain/unions.js";
