// Drives pages that the binary named by $YAXX writes, in the chromium on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const CALC = ["-g", fileURLToPath(new URL("../../samples/calc/calc.y", import.meta.url))];
const C = ["-g", "ansic"];

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "chromium is not on the PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const folder = mkdtempSync(join(tmpdir(), "yaxx-view-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A test of the page for `input`, which also fails on any script error or any request for more. */
function pageTest(name, args, input, check) {
  test(name, async () => {
    const file = join(folder, "page.html");
    const run = spawnSync(process.env.YAXX, ["view", ...args, "-o", file], { input });
    assert.ok([0, 1].includes(run.status), String(run.stderr));
    const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    assert.deepEqual(faults, []);
    await check(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const joined = async (page, selector) => (await texts(page, selector)).join("");
const token = (page, text) => page.locator("#source .code").getByText(text, { exact: true });
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

pageTest("selecting in the source, the tree or the diagram marks the others", CALC, "1 + 20 * 3", async (page) => {
  await token(page, "20").click();
  assert.equal(await joined(page, "#tree .selected"), "NUM");
  assert.equal(await joined(page, "#diagram .chosen"), "NUM20");
  await page.locator("#tree .row").nth(3).getByText("expr").click();
  assert.equal(await joined(page, "#source .marked"), "20 * 3");
  await page.locator("#diagram .node", { hasText: "'+'" }).click();
  assert.equal(await joined(page, "#source .marked"), "+");
  await token(page, "20").dragTo(token(page, "3"), { sourcePosition: { x: 1, y: 8 } });
  assert.equal(await joined(page, "#source .marked"), "20 * 3");
});

pageTest("the copied XPath finds the node in the XML", CALC, "1 + 20 * 3", async (page) => {
  await token(page, "3").click();
  await page.click("#copy");
  await page.getByText("Copied").waitFor();
  const path = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(path, "/yaxx:expr/yaxx:expr[2]/yaxx:expr[2]/yaxx:NUM");
  const xml = String(execFileSync(process.env.YAXX, CALC, { input: "1 + 20 * 3" }));
  const found = await page.evaluate(([xml, path]) => {
    const parsed = new DOMParser().parseFromString(xml, "text/xml");
    return parsed.evaluate(path, parsed, parsed.documentElement, XPathResult.STRING_TYPE).stringValue;
  }, [xml, path]);
  assert.equal(found, "3");
});

pageTest("the keyboard moves, folds and widens", CALC, "1 + 20\n* 3", async (page) => {
  await page.focus("#tree");
  await press(page, "ArrowDown", "ArrowDown", "ArrowDown");
  assert.equal(await joined(page, "#source .marked"), "20* 3");
  await press(page, "ArrowLeft");
  assert.equal(await page.locator("#tree .row").count(), 4);
  await press(page, "ArrowRight", "ArrowRight");
  assert.equal(await joined(page, "#source .marked"), "20");
  await page.focus("#source");
  await press(page, "ArrowDown", "ArrowRight");
  assert.equal(await joined(page, "#source .marked"), "3");
  await press(page, "Shift+ArrowUp");
  assert.equal(await joined(page, "#source .marked"), "20* 3");
});

pageTest("the player steps both ways", CALC, "1 + 2", async (page) => {
  await press(page, "p", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
  await page.click("#forward");
  assert.match(await joined(page, "#action"), /reduce 1 \(expr: expr '\+' expr\)/);
  assert.deepEqual(await texts(page, "#stack .current .excerpt"), ["2", "", "1"]);
  assert.deepEqual(await texts(page, "#items .current"), ["expr: expr '+' expr •"]);
  assert.deepEqual(await texts(page, "#diagram .chosen"), ["expr", "'+'", "expr"]);
  await press(page, "ArrowLeft", "ArrowLeft");
  assert.equal(await joined(page, "#source .ahead"), "2");
  assert.deepEqual(await texts(page, "#items .current"), ["expr: • NUM"]);
  await page.click("#play");
  await page.locator("#action .accept").waitFor();
  assert.deepEqual(await texts(page, "#stack .excerpt"), ["1 + 2"]);
});

pageTest("errors are marked, and recovery can be stepped through", CALC, "1 + * 2", async (page) => {
  assert.equal(await joined(page, "#verdict"), "1 error");
  assert.equal(await page.locator("#source .wrong").first().textContent(), "*");
  await press(page, "p", "End");
  assert.ok((await texts(page, "#log .error")).some((step) => step.startsWith("recover:")));
  assert.deepEqual(await texts(page, "#stack .excerpt"), ["1 + * 2"]);
});

const MARKUP = 'char *s = "</script><!--<img src=x>🌳"; /* \xFF */ int after;';
const [BEFORE_BYTE, AFTER_BYTE] = MARKUP.split("\xFF").map((part) => Buffer.from(part));
pageTest("source text stays text", C, Buffer.concat([BEFORE_BYTE, Buffer.of(0xff), AFTER_BYTE]), async (page) => {
  assert.equal(await joined(page, "#source .code"), MARKUP.replace("\xFF", "\uFFFD"));
  assert.equal(await page.locator("img").count(), 0);
  await token(page, "after").click();
  assert.equal(await joined(page, "#tree .current .excerpt"), "after");
});

pageTest("an empty source has a page", C, "", async (page) => {
  await press(page, "p", "End", "t");
  assert.equal(await page.locator("#source .row").count(), 1);
});

pageTest("the theme follows the system until it is switched", CALC, "1", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await page.click("#theme");
  assert.equal(await background(), light);
});

const LONG = Array.from({ length: 2500 }, (_, n) => `int f${n}(int a)\n{\n  return a * ${n} + 1;\n}\n`).join("");
pageTest("of 10,000 lines, only those in sight are drawn", C, LONG, async (page) => {
  await page.click("#expand");
  await page.locator("#source").evaluate((port) => port.scrollTo(0, port.scrollHeight));
  await token(page, "f2499").click();
  assert.equal(await joined(page, "#tree .current .excerpt"), "f2499");
  await press(page, "p");
  await token(page, "f0").waitFor();
  await press(page, "End");
  assert.equal(await joined(page, "#log .current .accept"), "accept");
  assert.ok((await page.locator("*").count()) < 3000);
});
