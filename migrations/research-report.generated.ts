// Written by "schemaferry types" from the files in schemas/. Edit those, and run it again.

/** The answer to a research question, as claims that cite evidence. */
export type V1_0_0 = {
  question: string;
  claims: {
    text: string;
    evidenceIds: string[];
    confidence: "low" | "medium" | "high";
  }[];
  limitations: string[];
};

/** The answer to a research question, as claims that cite evidence. */
export type V1_1_0 = {
  question: string;
  /** The answer in a sentence or two. */
  summary?: string | undefined;
  claims: {
    text: string;
    evidenceIds: string[];
    confidence: "low" | "medium" | "high";
  }[];
  limitations: string[];
};

/** The answer to a research question, as claims that cite evidence. */
export type V2_0_0 = {
  question: string;
  /** The answer in a sentence or two. */
  summary?: string | undefined;
  claims: {
    text: string;
    evidenceIds: string[];
    confidence: "low" | "medium" | "high";
  }[];
  limitations: {
    text: string;
    /** How far it weakens the answer. */
    severity: "unrated" | "minor" | "major";
  }[];
};

/** The answer to a research question, as claims that cite evidence. */
export type Normalized = {
  question: string;
  /** The answer in a sentence or two. */
  summary?: string | undefined;
  claims: {
    text: string;
    evidenceIds: string[];
    confidence: "low" | "medium" | "high";
  }[];
  limitations: {
    text: string;
    /** How far it weakens the answer. */
    severity: "unrated" | "minor" | "major";
  }[];
};

declare module "schemaferry" {
  interface ContractTypes {
    "research-report": {
      normalized: Normalized;
      versions: {
        "1.0.0": V1_0_0;
        "1.1.0": V1_1_0;
        "2.0.0": V2_0_0;
      };
    };
  }
}
