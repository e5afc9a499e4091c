// The English that field names and enum values are usually made of. A word that is missing here is only not understood.

/** Words that say nothing in the name of a flag, those that affirm the rest of it, and those that deny it. */
export const FILLERS = "is are was has have should do does be been the a an of for to at by in flag";
export const AFFIRMERS =
  "can may enable allow permit use show shown display visible include with on want keep sensitive send receive expanded";
export const NEGATORS = `no not non never dont without skip disable disallow deny denied forbid forbidden block prevent hide hidden exclude
  omit ignore suppress bypass avoid off mute silent silence quiet collapsed invisible insensitive`;

/** States that a flag can name, each with the words for it and, after the bar, for its absence. */
export const STATES = [
  "active activated live available instock running current | soldout outofstock sandbox test dryrun inactive deactivated paused suspended archived deleted removed retired banned unavailable",
  "public listed published shared | private unlisted draft secret confidential internal",
  "required mandatory needed needs | optional nullable",
  "writable writeable edit editable mutable unlocked | readonly locked frozen immutable",
  "subscribed optin consent | unsubscribed optout",
  "secure verify verified strict | insecure unverified lenient",
];

/** More pairs of opposites. The words on one side of a bar mean much the same. */
export const OPPOSITES = [
  "success successful succeeded ok passed healthy green up | failure failed error errored unhealthy red down",
  "done completed complete finished resolved closed fulfilled delivered | open new todo pending incomplete outstanding",
  "approved accepted granted allowed | rejected declined denied refused blocked",
  "ascending asc increasing | descending desc decreasing",
  "online connected | offline disconnected",
  "auth authenticated login | anonymous guest",
  "left start | right end",
  "stdout output | stderr error",
  "start begin from since first opens lower earliest departure checkin | end finish to until till last closes stop upper latest arrival checkout",
  "from source src origin sender payer pickup dep departure | arr arrival to target destination dest dst recipient receiver payee dropoff",
  "min minimum low lower lo lowest least floor | max maximum high upper hi highest most ceiling",
  "input in prompt request req inbound incoming received rx ingress download | output out completion response res outbound outgoing sent tx egress upload",
  "old previous prev before prior | new next after",
  "first given forename | last family surname",
  "credit deposit income add increase | debit withdrawal expense subtract decrease",
  "buy bid purchase | sell ask offer",
  "buyer customer client purchaser | seller vendor merchant supplier",
  "include allow allowlist whitelist | exclude deny block denylist blocklist blacklist",
  "likes upvotes up | dislikes downvotes down",
  "light | dark",
];

export const SYNONYMS = [
  "latitude lat",
  "longitude lng lon long",
  "altitude alt elevation",
  "width w",
  "height h",
  "depth d",
  "x left horizontal column col",
  "y top vertical row",
  "red r",
  "green g",
  "blue b",
  "alpha a opacity",
  "created inserted added",
  "updated modified changed edited",
  "billing bill invoice",
  "shipping ship delivery",
  "home personal private",
  "work office business",
  "mobile cell",
  "phone tel telephone",
  "email mail",
  "zip postal postcode zipcode",
  "city town locality",
  "state region province",
  "key name id",
  "value val",
  "title subject heading headline",
  "body content text",
  "description summary details",
  "author creator reporter created",
  "left lhs",
  "right rhs",
  "eur euro",
  "usd dollar",
  "gbp pound sterling",
  "fixed amount flat absolute",
  "percent percentage pct",
  "plus add sum",
  "minus sub subtract",
  "mul multiply times",
  "div divide",
  "lt less below",
  "gt greater above",
  "lte le",
  "gte ge",
  "eq equal",
  "ne neq",
  "question prompt query",
  "answer response reply",
  "quantity qty count",
  "price cost",
  "tax vat",
  "net subtotal",
  "gross total",
  "user username login",
  "password secret",
  "host hostname server",
  "repo repository",
  "owner org organization",
  "notify notification",
  "queued pending waiting scheduled",
  "running processing progress started active doing",
  "cancelled canceled aborted voided",
  "paid settled captured",
  "shipped dispatched sent",
  "warning warn yellow amber degraded",
  "fatal critical",
  "create insert add",
  "update modify edit change",
  "delete remove destroy",
  "read view viewer reader get",
  "write edit editor writer",
  "admin administrator owner",
  "user human",
  "assistant ai bot model agent",
  "bank transfer wire ach sepa",
  "sms text",
  "image photo picture",
  "daily day",
  "weekly week",
  "monthly month",
  "yearly annual year",
  "length len size duration elapsed count span",
];

/** Grades, from the least up. Only two values of one enum are ever compared. */
export const GRADES = [
  "none off free",
  "lowest least trivial minimal trace tiny xs guest",
  "debug verbose",
  "low minor s small light info basic bronze viewer reader read poor easy beginner economy",
  "m medium normal moderate mid average standard warn warning silver member editor writer write fair intermediate",
  "high major l large heavy important error premium pro gold admin good hard advanced express",
  "highest most critical urgent severe blocker fatal emergency xl huge enterprise platinum owner excellent expert overnight",
];

/** The order in which parts are written, where nothing says otherwise. */
export const SEQUENCES = [
  "first middle last",
  "given family",
  "start end",
  "min max",
  "key value",
  "host port",
  "user domain",
  "owner repo",
  "namespace name",
  "major minor patch",
  "width height depth",
  "x y z",
  "red green blue",
  "hour minute second",
  "1 2 3 4",
  "primary secondary",
  "prefix suffix",
  "street city zip country",
];

/** Values that stand for `true` and `false`. */
export const TRUTHS = "true yes y on t 1 | false no n off f 0";

/** Words of a description that tell nothing about its subject. */
export const STOP_WORDS = `a an the of for to at by in on is are was be been it its this that which as or and with from when
  if means mean meaning formerly previously called now each per`;

/** Names of fields that come after the one that they add to. */
export const APPENDICES = "other additional extra secondary alternate alternative rest more";

/** Shares that add up to a whole. */
export const COMPLEMENTS = [
  "opacity | transparency",
  "success pass | failure error loss",
  "used | remaining free",
  "uptime | downtime",
  "similarity | distance",
  "hit | miss",
];

/** Words for a positive amount, and for a negative one. */
export const SIGNS = `credit deposit income add increase plus positive north east
  | debit withdrawal expense subtract decrease minus negative south west`;

/** What the letters in a layout such as `YYYY-MM-DD` or `#RRGGBB` stand for. */
export const LAYOUTS: Readonly<Record<string, string>> = {
  ...{ YYYY: "year", MM: "month", DD: "day", HH: "hour", mm: "minute", ss: "second", SS: "second" },
  ...{ RR: "red", GG: "green", BB: "blue" },
};

export const SYMBOLS: ReadonlyMap<unknown, string> = new Map(
  Object.entries({
    "<": "lt",
    "<=": "lte",
    ">": "gt",
    ">=": "gte",
    "=": "eq",
    "==": "eq",
    "!=": "ne",
    "+": "plus",
    "-": "minus",
    "*": "mul",
    "/": "div",
    "&&": "and",
    "||": "or",
    "%": "percent",
  }),
);

export const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ");
export const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
