export { MODEL_TOOLS as models } from "../../runtime/model-tools.js";
