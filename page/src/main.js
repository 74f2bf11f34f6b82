// Starts the page, and switches between its two modes.

import { counted, data } from "./data.js";
import { byId, onKeys } from "./dom.js";
import { Explorer } from "./explorer.js";
import { Finder } from "./finder.js";
import { Player } from "./player.js";
import { listProblems } from "./problems.js";
import { SourcePane } from "./source.js";
import { startSplitters } from "./splitters.js";
import { ROOT, Tree } from "./tree.js";

function startPage() {
  startSplitters();
  const tree = new Tree();
  const source = new SourcePane(tree, (start, end) => mode.pick(start, end));
  const explorer = new Explorer(tree, source);
  /** Made when first wanted, as it replays the whole parse. @type {Player | undefined} */
  let player;
  /** @type {Explorer | Player} */
  let mode = explorer;

  const switchTo = (/** @type {"tree" | "steps"} */ name) => {
    const isFromToken = mode === explorer && explorer.selected !== ROOT;
    player?.pause();
    document.body.dataset.mode = name;
    byId("show-tree").ariaPressed = String(name === "tree");
    byId("show-steps").ariaPressed = String(name === "steps");
    mode = name === "tree" ? explorer : (player ??= new Player(source));
    if (mode === player && isFromToken) player.seekToken(explorer.selectedSpan().start);
    else mode.draw();
    byId(name === "tree" ? "tree" : "log").focus();
  };
  const [showTree, showSteps] = [() => switchTo("tree"), () => switchTo("steps")];
  byId("show-tree").addEventListener("click", showTree);
  byId("show-steps").addEventListener("click", showSteps);
  onKeys(document.body, { t: showTree, p: showSteps });
  byId("theme").addEventListener("click", switchTheme);
  new Finder(tree, source, (match) => mode.showMatch(match));
  // The lists keep their place by themselves.
  new ResizeObserver(() => mode.drawTrees()).observe(byId("diagram"), { box: "border-box" });
  document.addEventListener("copy", (event) => copySource(event, source.dragged ?? mode.selectedSpan()));

  summarise(tree);
  listProblems(source, (start, end) => mode.showMatch({ start, end }));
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

/** What the reader has selected in a field or a list comes first. @type {(event: ClipboardEvent, span: import("./source.js").Span) => void} */
function copySource(event, { start, end }) {
  if (document.activeElement?.matches("input[type=text]") || !getSelection()?.isCollapsed || start === end) return;
  event.clipboardData?.setData("text/plain", data.text.slice(start, end));
  event.preventDefault();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

startPage();
