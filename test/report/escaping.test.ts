import fc from "fast-check";
import { marked } from "marked";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { REPORTERS } from "../../src/report/reporter.js";
import { render, reportQuoting } from "./samples.js";

const PIECES = [
  ..."\n\r\t\0\u001b\u0085\u009b\u202e\u2028\uffff\ud800`\\\"'|*_~$%,&<>() x1",
  ...["```", "::error::", "##[error]", "##vso[", "%0A", "]]>", "<b>", "<!--", "&amp;", "[a](b)", "![a](b)", "{0}"],
  ...["# ", "- ", "---", "**", "@someone", "#12", ":smile:", "https://example.com", "www.example.com"],
];

function forAnyText(check: (text: string) => Promise<void>) {
  const text = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 6 });
  return fc.assert(fc.asyncProperty(text, check), { seed: 1, numRuns: 100, examples: PIECES.map((piece) => [piece]) });
}

test.each(Object.keys(REPORTERS))("%s gains no line, control character or log command", async (format) => {
  const shape = (output) => output.split("\n").map((line) => line.trimStart().startsWith("::"));
  const expected = shape(await render(format, reportQuoting("x")));
  await forAnyText(async (text) => {
    const output = await render(format, reportQuoting(text));
    expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u202e\u2028\uffff]|##(?:vso)?\[/u);
    expect(shape(output)).toEqual(expected);
  });
});

test("JSON keeps every value", () =>
  forAnyText(async (text) => {
    expect(JSON.parse(await render("json", reportQuoting(text)))).toEqual(reportQuoting(text));
  }));

test("Markdown gains no markup, link or mention", async () => {
  const outsideCode = async (text) =>
    marked(await render("markdown", reportQuoting(text))).replace(/<code>.*?<\/code>/g, "");
  const tags = (html) => html.match(/<[^>]*>/g);
  const expected = tags(await outsideCode("x"));
  await forAnyText(async (text) => {
    const html = await outsideCode(text);
    expect(tags(html)).toEqual(expected);
    expect(html).not.toMatch(/@someone|#12|:smile:|\$/);
  });
});

test("JUnit stays well-formed, and gains no element", () =>
  forAnyText(async (text) => {
    const elements = [];
    const parser = new SaxesParser();
    parser.on("opentag", ({ name }) => elements.push(name));
    parser.write(await render("junit", reportQuoting(text))).close();
    expect(elements).toEqual(["testsuites", "testsuite", "testcase", "failure", "testcase", "failure"]);
  }));

test("an annotation gains no property", () =>
  forAnyText(async (text) => {
    const [, , line] = (await render("github", reportQuoting(text))).split("\n");
    expect(line).toMatch(/^::error file=[^,:]*,line=1,col=1,title=total \(error\)::/);
  }));

test("SARIF messages gain no link or placeholder, and files become URIs", async () => {
  const [result] = JSON.parse(await render("sarif", reportQuoting("[a](b) {0}#"))).runs[0].results;
  expect(result.message.text).toMatch(/^\[a\]\\u0028b\) \{\{0\}\}#/);
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe("%5Ba%5D(b)%20%7B0%7D%23");
});
