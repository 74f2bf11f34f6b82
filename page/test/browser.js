// What a reader can do on the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { C, CALC, copied, isInSight, joined, pageTest, press, save, settle, shell, texts, token } from "./harness.js";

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
  const path = await copied(page, "x");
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
  await press(page, "p", "Home");
  await token(page, "f0").waitFor();
  await press(page, "End");
  assert.equal(await joined(page, "#log .current .accept"), "accept");
  assert.ok((await page.locator("*").count()) < 3000);
});

const place = async (page) => (await joined(page, "#place")).split(" ")[0];
const scrolled = (page) => page.locator("#source").evaluate((port) => port.scrollTop);

pageTest("text, elements and lines are found by the keyboard", C, LONG, async (page) => {
  // While they are typed here, T and E are not keys of the page.
  await press(page, "/");
  await page.keyboard.type("RETURN a");
  assert.equal(await joined(page, "#found"), "Not found");
  await press(page, "Control+f");
  await page.keyboard.type("return a * 249");
  assert.equal(await joined(page, "#found"), "1 of 11");
  await press(page, "Shift+Enter");
  assert.equal(await joined(page, "#found"), "11 of 11");
  assert.equal(await joined(page, "#source .marked"), "return a * 2499 + 1;");
  assert.equal(await joined(page, "#source .marked.found"), "return a * 249");
  assert.ok(await isInSight(page, "#source", ".marked"));

  await press(page, "Escape", "g");
  await page.keyboard.type("5003:14\n");
  assert.equal(await joined(page, "#source .marked"), "1250");
  await press(page, "ArrowLeft");
  assert.equal(await joined(page, "#source .marked"), "*");

  await press(page, "Home", "e");
  await page.keyboard.type("jump_st\n");
  assert.equal(await joined(page, "#found"), "2 of 2,500");
  assert.equal(await joined(page, "#tree .selected"), "jump_statement");
  assert.equal(await place(page), "7:3–7:20");

  await press(page, "Escape", "p", "g");
  await page.keyboard.type("9997:5\n");
  assert.equal(await joined(page, "#source .ahead"), "f2499");
  await press(page, "g");
  await page.keyboard.type("10001\n");
  assert.equal(await joined(page, "#found"), "Not found");
});

pageTest("the keys go on from what is in sight, and a new size keeps the place", C, LONG, async (page) => {
  await token(page, "f0").click();
  await press(page, "End", "PageUp");
  const top = await scrolled(page);
  await press(page, "ArrowDown");
  assert.ok(parseInt(await place(page)) > 9900);
  assert.ok(await isInSight(page, "#source", ".marked"));
  assert.equal(await scrolled(page), top);
  await press(page, "PageUp", "PageUp");
  const higher = await scrolled(page);
  await page.setViewportSize({ width: 1000, height: 600 });
  await settle(page);
  assert.equal(await scrolled(page), higher);
});

const BODY = `{\n${"  a++;\n".repeat(100)}}`;
pageTest("a drag may go past the pane, and Ctrl+C copies it", C, `int before;\nvoid f(int a)\n${BODY}`, async (page) => {
  await token(page, "before").click();
  assert.equal(await copied(page, "Control+c"), "before");
  const [brace, pane] = [await token(page, "{").boundingBox(), await page.locator("#source").boundingBox()];
  await page.mouse.move(brace.x + 1, brace.y + 8);
  await page.mouse.down();
  await page.mouse.move(pane.x + 300, pane.y + pane.height + 200);
  await page.waitForFunction((port) => port.scrollTop + port.clientHeight >= port.scrollHeight - 1, await page.$("#source"));
  await page.mouse.up();
  assert.equal(await joined(page, "#tree .selected"), "compound_statement");
  assert.match(await page.inputValue("#command"), /'\/\/compound_statement'/);
  assert.equal(await copied(page, "Control+c"), BODY);
});

pageTest("Ctrl+C copies just the characters dragged over", C, "int first; /* 🌳 */\r\n\r\nint second;", async (page) => {
  const [from, to] = [await token(page, "first").boundingBox(), await token(page, "second").boundingBox()];
  await page.mouse.move(to.x + to.width / 2, to.y + 8);
  await page.mouse.down();
  await page.mouse.move(from.x + from.width / 5, from.y + 8);
  await page.mouse.up();
  assert.equal(await copied(page, "Control+c"), "irst; /* 🌳 */\r\n\r\nint sec");
  await page.mouse.click(from.x + 1, from.y + 8);
  await token(page, "second").click({ modifiers: ["Shift"] });
  assert.equal(await copied(page, "Control+c"), "first; /* 🌳 */\r\n\r\nint sec");
});

for (const input of ["2 * (3 +", "2 * (3 +\n", "2 * (3 + * 4)"]) {
  pageTest(`a click on the error in ${JSON.stringify(input)} opens its step`, CALC, input, async (page) => {
    for (const error of ["#source .wrong", "#problems button"]) {
      await press(page, "p", "Home");
      await page.click(error);
      assert.equal(await joined(page, "#action .error"), "syntax error");
    }
  });
}

pageTest("P opens the step of the selected token, or of the next that has one", C, "int a;\n#define B 7\nlong c;", async (page) => {
  for (const [selected, shifted] of [["c", "c"], ["a", "a"], ["7", "long"]]) {
    await token(page, selected).click();
    assert.equal(await joined(page, "#tree .current .excerpt"), selected);
    await press(page, "p");
    assert.equal(await joined(page, "#source .ahead"), shifted);
    assert.match(await joined(page, "#action .shift"), /^shift/);
    await press(page, "t");
  }
});

pageTest("the diagram shows the neighbours in a long list, and counts the rest", C, "int a;\n".repeat(100), async (page) => {
  assert.deepEqual(await texts(page, "#diagram .more"), ["93 others"]);
  await page.click("#diagram .more");
  assert.equal(await place(page), "8:1–8:7");
  assert.deepEqual(await texts(page, "#diagram .more"), ["4 others", "89 others"]);
});

pageTest("the first item of a long list has its name in sight and a short path", [...C, "--shape", "full"], LONG, async (page) => {
  await token(page, "f0").click();
  assert.ok(Number(await page.getAttribute("#tree .current", "aria-level")) > 2500);
  assert.equal(await page.locator("#tree").evaluate((port) => port.scrollLeft), 0);
  const [pane, names] = [await page.locator("#tree").boundingBox(), await page.locator("#tree .twisty + .name").all()];
  assert.ok(names.length > 10);
  for (const name of names) assert.ok((await name.boundingBox()).x < pane.x + pane.width / 2);
  assert.equal(await copied(page, "x"), "(//yaxx:IDENTIFIER)[1]");
  const command = await copied(page, "c");
  assert.equal(command, "yaxx query --grammar=ansic --shape=full '(//IDENTIFIER)[1]'");
  assert.equal(shell(command, LONG), "<stdin>:1:5:f0\n");
});

/** Code in a macro, in an inactive branch and in a macro in that; and an error, for which a token is assumed. */
const SKIPPED = "#define N(x) x /* 🌳 */\n#if 0\nint a; @\n#define M 1\n#endif\nint b\nint c;\n";
const NODES = "count(descendant-or-self::* | descendant-or-self::src:skip | descendant-or-self::src:text)";
for (const shape of ["full", "flat", "compact"]) {
  pageTest(`each node's command selects just that node: ${shape}`, ["--shape", shape, save("skipped.c", SKIPPED)], "", async (page) => {
    const count = Number(shell(`yaxx query --shape ${shape} '${NODES}' skipped.c`));
    assert.equal(parseInt(await joined(page, "#facts")), count);
    await page.click("#expand");
    await page.focus("#tree");
    const paths = new Set();
    while (paths.size < count) {
      const [command, path] = [await copied(page, "c"), await copied(page, "x")];
      assert.ok(!paths.has(path), path);
      paths.add(path);
      const facts = `{@src:line}:{@src:column}–{@src:end-line}:{@src:end-column} · {${NODES}} {count(. | ${path})} {count(${path})}`;
      const shown = (await joined(page, "#place")).replace(/ nodes?$/, "");
      assert.equal(shell(`${command} --positions --print '${facts}'`), `${shown} 1 1\n`, command);
      await press(page, shown.endsWith("· 1") ? "ArrowDown" : "ArrowRight");
    }
    assert.ok([...paths].some((path) => /src:skip\[\d\]\/src:skip\/yaxx:IDENTIFIER$/.test(path)));
  });
}

const CSV_OPTIONS = ["-g", "csv", "--set", "separator=;", "--encoding", "latin1", "--"];
for (const name of ["-it's $(echo no) <b>*.txt", "two\nlines\\'.txt"]) {
  const file = save(name, Buffer.from("a,b;café\n", "latin1"));
  pageTest(`the command has the options, and quotes the name ${JSON.stringify(name)}`, [...CSV_OPTIONS, file], "", async (page) => {
    assert.equal(await joined(page, "#file"), name);
    await token(page, "café").click();
    assert.equal(shell(`${await copied(page, "c")} --print '{.}'`), "café\n");
  });
}

pageTest("a long list of problems says so, and goes on", C, "int a = ;\nint b;\n".repeat(250), async (page) => {
  assert.equal(await joined(page, "#more-problems"), "200 of 250 problems listed. Show more");
  await page.click("#more-problems");
  assert.ok(await page.isHidden("#more-problems"));
  await page.locator("#problems button").nth(249).click();
  assert.equal(await place(page), "499:9–499:10");
  assert.ok(await isInSight(page, "#source", ".marked"));
});

pageTest("unread source has the contrast that WCAG asks of text", C, "int a; /* b */ char c = 1;", async (page) => {
  const luminance = (colour) => {
    const linear = colour.match(/\d+/g).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  await press(page, "p");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const styles = await page.locator("#source .unread").evaluateAll((pieces) => pieces.map((piece) => {
      const { color, opacity } = getComputedStyle(piece);
      return { opacity, colours: [color, getComputedStyle(piece.closest(".pane")).backgroundColor] };
    }));
    assert.ok(styles.length > 0);
    for (const { opacity, colours } of styles) {
      const both = colours.map(luminance);
      assert.ok(opacity === "1" && Math.max(...both) / Math.min(...both) >= 4.5, `${colours} at ${opacity}`);
    }
  }
});

pageTest("the mouse and the keyboard resize the panes", CALC, "1 + 2", async (page) => {
  const box = (selector) => page.locator(selector).boundingBox();
  const [source, gap] = [await box("#source"), await box("#panes > .splitter")];
  await page.mouse.move(gap.x + gap.width / 2, gap.y + 50);
  await page.mouse.down();
  await page.mouse.move(gap.x + gap.width / 2 + 200, gap.y + 50);
  await page.mouse.up();
  assert.equal(Math.round((await box("#source")).width - source.width), 200);
  await press(page, "p");
  for (const [label, key, pane, size] of [
    ["Height of the upper panes", "ArrowUp", "#diagram", "height"],
    ["Width of the steps", "ArrowRight", "#log", "width"],
    ["Height of the stack", "ArrowDown", "#stack", "height"],
  ]) {
    const before = await box(pane);
    await page.getByLabel(label).press(key);
    assert.ok((await box(pane))[size] > before[size], label);
  }
  assert.match(await joined(page, "#count"), /^1 of/);
});

save("endless.l", "%%\na return 'a';\n");
const ENDLESS = save("endless.y", "%left 'a'\n%left 'x'\n%%\ns: e s 'b' | 'a';\ne: %empty %prec 'x';\n");
pageTest("a parse that gives no tree offers no command", ["-g", ENDLESS], "aa", async (page) => {
  assert.equal(await joined(page, "#verdict"), "1 error");
  assert.equal(await page.inputValue("#command"), "");
  assert.ok(await page.isHidden("#copy-command"));
});
