import { jsonEqual } from "../../json/equal.js";
import { isJsonObject } from "../../json/value.js";
import type { Kind } from "../kind.js";
import { copiesOf, type Members, ownMember, rewritten, withValue } from "../objects.js";
import type { Add, OmitValue, Remove } from "../operation.js";
import { memberOf } from "../scope.js";

export const add: Kind<Add> = {
  compile(operation) {
    const [key, fresh] = [memberOf(operation), copiesOf(operation.value)];
    return (owner) =>
      isJsonObject(owner) && ownMember(owner, key) === undefined ? withValue(owner, key, fresh()) : owner;
  },
  invert: ({ path, value }) => [{ op: "omit", path, value }],
};

export const omit: Kind<OmitValue> = {
  compile(operation) {
    const key = memberOf(operation);
    return (owner) => (jsonEqual(ownMember(owner, key), operation.value) ? rewritten(owner as Members, key) : owner);
  },
  invert: ({ path, value }) => [{ op: "add", path, value }],
};

export const remove: Kind<Remove> = {
  compile(operation) {
    const key = memberOf(operation);
    return (owner) => (ownMember(owner, key) === undefined ? owner : rewritten(owner as Members, key));
  },
  invert: ({ path, restore }) => (restore === undefined ? [] : [{ op: "add", path, value: restore }]),
};
