// What IDNA2008 needs of Unicode 15.1 that regular expressions have no property for, as the insides of classes. Each
// is exact only among the code points that a label may hold.

/** The bidirectional classes R and AL, with the marks and digits of their blocks. */
export const RIGHT_TO_LEFT: string = String.raw`\u0590-\u08ff\ufe73\u{10800}-\u{10fff}\u{1e800}-\u{1efff}`;
/** AN. */
export const ARABIC_NUMBER: string = String.raw`\u0660-\u0669\u{10d30}-\u{10d39}`;
/** EN. */
export const EUROPEAN_NUMBER: string = String.raw`\u0030-\u0039\u06f0-\u06f9`;
/** ES, ON and BN. */
export const NEUTRAL: string = String.raw`\u002d\u00b7\u02b9\u02ba\u02c6-\u02cf\u02ec\u0375\u2e2f\u30fb\ua67f\ua717-\ua71f\ua788\u200c\u200d`;

/** The joining types D, L and R. */
export const JOINS_BOTH: string =
  String.raw`\u0620\u0626\u0628\u062a-\u062e\u0633-\u0647\u0649\u064a\u066e\u066f\u0679-\u0687\u069a-\u06bf\u06c1` +
  String.raw`\u06c2\u06cc\u06ce\u06d0\u06d1\u06fa-\u06fc\u06ff\u0712-\u0714\u071a-\u071d\u071f-\u0727\u0729\u072b` +
  String.raw`\u072d\u072e\u074e-\u0758\u075c-\u076a\u076d-\u0770\u0772\u0775-\u0777\u077a-\u077f\u07ca-\u07ea` +
  String.raw`\u0841-\u0845\u0848\u084a-\u0853\u0855\u0860\u0862-\u0865\u0868\u0886\u0889-\u088d\u08a0-\u08a9` +
  String.raw`\u08af\u08b0\u08b3-\u08b8\u08ba-\u08c8\u1820-\u1878\u1887-\u18a8\u18aa\ua840-\ua871` +
  String.raw`\u{10ac0}-\u{10ac4}\u{10ad3}-\u{10ad6}\u{10ad8}-\u{10adc}\u{10ade}-\u{10ae0}\u{10b80}\u{10b82}` +
  String.raw`\u{10b86}-\u{10b88}\u{10b8a}\u{10b8b}\u{10b8d}\u{10b90}\u{10d01}-\u{10d21}\u{10d23}` +
  String.raw`\u{10f30}-\u{10f32}\u{10f34}-\u{10f44}\u{10f70}-\u{10f73}\u{10f76}-\u{10f81}\u{10fb0}\u{10fb2}` +
  String.raw`\u{10fb3}\u{10fb8}\u{10fbb}\u{10fbc}\u{10fbe}\u{10fbf}\u{10fc1}\u{10fc4}\u{1e922}-\u{1e943}`;
export const JOINS_LEFT: string = String.raw`\ua872\u{10acd}\u{10ad7}\u{10d00}`;
export const JOINS_RIGHT: string =
  String.raw`\u0622-\u0625\u0627\u0629\u062f-\u0632\u0648\u0671-\u0673\u0688-\u0699\u06c0\u06c3-\u06cb\u06cd` +
  String.raw`\u06cf\u06d2-\u06d5\u06ee\u06ef\u0710\u0715-\u0719\u071e\u0728\u072a\u072c\u072f\u074d\u0759-\u075b` +
  String.raw`\u076b\u076c\u0771\u0773\u0774\u0778\u0779\u0840\u0846\u0847\u0849\u0854\u0856-\u0858\u0867` +
  String.raw`\u0869-\u0882\u088e\u08aa-\u08ac\u08ae\u08b1\u08b2\u08b9\u{10ac5}\u{10ac7}-\u{10aca}` +
  String.raw`\u{10ace}-\u{10ad2}\u{10add}\u{10ae1}\u{10ae4}\u{10b81}\u{10b83}-\u{10b85}\u{10b89}\u{10b8c}` +
  String.raw`\u{10b8e}\u{10b8f}\u{10b91}\u{10d22}\u{10f33}\u{10f74}\u{10f75}\u{10fb4}-\u{10fb6}\u{10fb9}\u{10fba}` +
  String.raw`\u{10fbd}\u{10fc2}\u{10fc3}`;
