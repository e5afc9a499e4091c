// Written by "schemaferry types" from the files in schemas/. Edit those, and run it again.

/** What a meeting decided, and who does what next. */
export type V1_0 = {
  summary: string;
  actions: {
    description: string;
    owner: string | null;
    dueDate: string | null;
  }[];
  reviewRequired: boolean;
};

/** What a meeting decided, and who does what next. */
export type V2_0 = {
  summary: string;
  actions: {
    description: string;
    /** Empty where no one took it on. */
    owners: string[];
    dueDate: string | null;
  }[];
  reviewRequired: boolean;
};

/** What a meeting decided, and who does what next. */
export type Normalized = {
  summary: string;
  actions: {
    description: string;
    /** Empty where no one took it on. */
    owners: string[];
    dueDate: string | null;
  }[];
  reviewRequired: boolean;
};

declare module "schemaferry" {
  interface ContractTypes {
    "meeting-follow-up": {
      normalized: Normalized;
      versions: {
        "1.0": V1_0;
        "2.0": V2_0;
      };
    };
  }
}
