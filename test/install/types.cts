import runtime = require("schemaferry");
import agent = require("schemaferry/agent");
import compat = require("schemaferry/compat");
import testing = require("schemaferry/testing");

export const functions = [runtime.defineContract, agent.canonicalJson, testing.verify];
// @ts-expect-error A bump is a word, so this fails unless the types were lost.
export const bump: number = compat.compare({}, {}).bump;
