// Opens pages that the binary named by $YAXX writes, in the chromium on the PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const CALC = ["-g", fileURLToPath(new URL("../../samples/calc/calc.y", import.meta.url))];
export const C = ["-g", "ansic"];

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "chromium is not on the PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const folder = mkdtempSync(join(tmpdir(), "yaxx-view-"));
symlinkSync(process.env.YAXX, join(folder, "yaxx"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A test of the page for `input`, which also fails on any script error or any request for more. */
export function pageTest(name, args, input, check) {
  test(name, async () => {
    const file = join(folder, "page.html");
    rmSync(file, { force: true });
    const run = spawnSync(process.env.YAXX, ["view", "-o", file, ...args], { input, cwd: folder });
    // A parse that has to be given up ends with 2, and still has its page.
    assert.ok([0, 1, 2].includes(run.status) && existsSync(file), String(run.stderr));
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

/** Writes a file where the commands run, and returns its name. */
export function save(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

/** What a command prints when it is pasted into a shell. */
export function shell(command, input) {
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  const run = spawnSync("bash", ["-c", command], { input, env, cwd: folder, encoding: "utf8" });
  assert.ok([0, 1].includes(run.status), `${command}\n${run.stderr}`);
  return run.stdout;
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const joined = async (page, selector) => (await texts(page, selector)).join("");
export const token = (page, text) => page.locator("#source .code").getByText(text, { exact: true });
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** What a key puts on the clipboard. */
export async function copied(page, key) {
  await page.evaluate(() => navigator.clipboard.writeText("old"));
  await press(page, key);
  for (let tries = 0; tries < 100; tries++) {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    if (text !== "old") return text;
  }
  assert.fail(`${key} copies nothing`);
}

/** Waits until the page has drawn what a scroll or a new size calls for. */
export const settle = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Whether the first match starts within the pane. */
export async function isInSight(page, pane, selector) {
  const [outer, inner] = [await page.locator(pane).boundingBox(), await page.locator(`${pane} ${selector}`).first().boundingBox()];
  const [x, y] = [inner.x - outer.x, inner.y + inner.height / 2 - outer.y];
  return x >= 0 && x < outer.width && y >= 0 && y < outer.height;
}
