// Three versions of a support ticket. Objects are left open, as most schemas leave them.
const text = { type: "string", minLength: 1 };
const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const list = (items) => ({ type: "array", items });
const priority = { enum: ["low", "normal", "high"] };
const requester = object({ name: text, locale: text });
const minutes = { type: "integer", minimum: 0 };

export const v1 = object({
  subject: text,
  requester: text,
  urgent: { type: "boolean" },
  labels: list(text),
  comments: list(object({ author: text, text, minutes })),
});

export const v2 = object({
  subject: text,
  requester,
  priority,
  labels: list(text),
  comments: list(object({ author: text, text, minutes })),
});

export const v3 = object({
  subject: text,
  requester,
  priority,
  labels: list(text),
  messages: list(object({ author: text, body: text, seconds: { type: "integer", minimum: 0 } })),
});

export const toV2 = (old) => ({
  subject: old.subject,
  requester: { name: old.requester, locale: "en" },
  priority: old.urgent ? "high" : "normal",
  labels: old.labels,
  comments: old.comments,
});

export const toV3 = (old) => ({
  subject: old.subject,
  requester: old.requester,
  priority: old.priority,
  labels: old.labels,
  messages: old.comments.map(({ author, text, minutes }) => ({ author, body: text, seconds: minutes * 60 })),
});
