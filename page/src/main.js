// Starts the page, and switches between its two modes.

import { counted, data } from "./data.js";
import { byId, html, onKeys } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Player } from "./player.js";
import { SourcePane } from "./source.js";
import { Tree } from "./tree.js";

const MAX_LISTED_PROBLEMS = 200;

function startPage() {
  const tree = new Tree();
  const source = new SourcePane(tree, (start, end) => mode.pick(start, end));
  const explorer = new Explorer(tree, source);
  /** Made when first wanted, as it replays the whole parse. @type {Player | undefined} */
  let player;
  /** @type {Explorer | Player} */
  let mode = explorer;

  const switchTo = (/** @type {"tree" | "steps"} */ name) => {
    player?.pause();
    document.body.dataset.mode = name;
    byId("show-tree").ariaPressed = String(name === "tree");
    byId("show-steps").ariaPressed = String(name === "steps");
    mode = name === "tree" ? explorer : (player ??= new Player(source));
    mode.draw();
    byId(name === "tree" ? "tree" : "log").focus();
  };
  const [showTree, showSteps] = [() => switchTo("tree"), () => switchTo("steps")];
  byId("show-tree").addEventListener("click", showTree);
  byId("show-steps").addEventListener("click", showSteps);
  onKeys(document.body, { t: showTree, p: showSteps });
  byId("theme").addEventListener("click", switchTheme);
  addEventListener("resize", () => mode.draw());

  summarise(tree);
  listProblems(source, (start, end) => mode.pick(start, end));
  mode.draw();
}

/** @param {Tree} tree */
function summarise(tree) {
  document.title = `${data.file} · yaxx`;
  byId("file").textContent = data.file;
  const errors = data.problems.filter(({ kind }) => kind === "error").length;
  byId("verdict").textContent = errors > 0 ? counted(errors, "error") : "Parsed";
  byId("verdict").classList.toggle("error", errors > 0);
  const facts = [counted(tree.size, "node"), counted(data.steps.length, "step"), `${data.shape} shape`];
  byId("facts").textContent = facts.join(" · ");
}

/** @type {(source: SourcePane, onPick: (start: number, end: number) => void) => void} */
function listProblems(source, onPick) {
  for (const { kind, message, detail, start, end } of data.problems.slice(0, MAX_LISTED_PROBLEMS)) {
    const button = html("button", "", html("b", kind, source.place(start)), ` ${message} `, html("span", "derived", detail));
    button.addEventListener("click", () => onPick(start, end));
    byId("problems").append(html("li", "", button));
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

startPage();
