// The tree mode: one selected node, shown in the source, the outline and the diagram.

import { bisect, counted, data } from "./data.js";
import { drawDiagram } from "./diagram.js";
import { byId, inputById, numberAt, onKeys } from "./dom.js";
import { Outline } from "./outline.js";
import { commandOf, xpathOf } from "./paths.js";
import { ROOT } from "./tree.js";

/** A tree of at most this many nodes is drawn from its root. */
const SMALL_TREE = 100;
/** Otherwise the diagram is of the largest subtree around the selection that has at most this many leaves. */
const DIAGRAM_LEAVES = 24;
/** Its root is at most this many branches up. */
const DIAGRAM_CLIMB = 6;

export class Explorer {
  /**
   * @param {import("./tree.js").Tree} tree
   * @param {import("./source.js").SourcePane} source
   */
  constructor(tree, source) {
    this.tree = tree;
    this.source = source;
    this.selected = ROOT;
    this.outline = new Outline(tree, (node) => this.select(node));
    const isActive = () => document.body.dataset.mode === "tree";
    const copyCommand = () => this.copy("Command", commandOf(tree, this.selected));
    const copyPath = () => this.copy("XPath", xpathOf(tree, this.selected));
    if (data.query) onKeys(document.body, { c: copyCommand, x: copyPath }, isActive);
    else for (const id of ["copy-command", "copy-path"]) byId(id).hidden = true;
    byId("copy-command").addEventListener("click", copyCommand);
    byId("copy-path").addEventListener("click", copyPath);
    const { rows, lines } = source;
    onKeys(source.port, {
      ArrowLeft: () => this.moveTo(tree.leafIndex(tree.starts[this.selected]) - 1),
      ArrowRight: () => this.moveTo(tree.leafIndex(tree.ends[this.selected])),
      ArrowUp: () => this.moveTo(tree.leafIndex(this.line().start) - 1),
      ArrowDown: () => this.moveTo(this.firstLeafFrom(this.line().end + 1)),
      "Shift+ArrowUp": () => this.select(Math.max(ROOT, tree.parents[tree.outermost(this.selected)])),
      PageUp: () => rows.scrollBy(-rows.page),
      PageDown: () => rows.scrollBy(rows.page),
      Home: () => rows.scrollBy(-lines.length),
      End: () => rows.scrollBy(lines.length),
    }, isActive);
    byId("diagram").addEventListener("click", ({ target }) => {
      const node = numberAt(target, "node");
      if (node !== undefined && isActive()) this.select(node);
    });
  }

  /** The source stays where it is. @type {(start: number, end: number) => void} */
  pick(start, end) {
    this.selected = this.tree.covering(start, end);
    this.draw(null);
  }

  /** @param {import("./search.js").Match} match */
  showMatch({ start, end, node }) {
    this.selected = node ?? this.tree.covering(start, end);
    this.draw(start);
  }

  /** What Ctrl+C copies if nothing was dragged over. */
  selectedSpan() {
    return { start: this.tree.starts[this.selected], end: this.tree.ends[this.selected] };
  }

  /** @param {number} node */
  select(node) {
    this.selected = node;
    this.draw();
  }

  /** @param {number | null} offset The source is scrolled to it. */
  draw(offset = this.tree.starts[this.selected]) {
    const { tree, source, selected } = this;
    const [start, end] = [tree.starts[selected], tree.ends[selected]];
    source.show(selected === ROOT ? [] : [{ start, end, style: "marked" }], offset);
    this.outline.show(selected);
    inputById("command").value = commandOf(tree, selected);
    byId("copied").textContent = "";
    const size = counted(tree.afters[selected] - selected, "node");
    byId("place").textContent = `${source.place(start)}–${source.place(end)} · ${size}`;
    this.drawTrees();
  }

  drawTrees() {
    const { tree, selected } = this;
    drawDiagram({
      roots: [this.diagramRoot()],
      children: (node) => tree.children(node),
      describe: (node) => ({ name: tree.name(node).name, kind: tree.kind(node), start: tree.starts[node], end: tree.ends[node] }),
      isChosen: (node) => node === selected,
      mustOpen: (node) => tree.holds(node, selected),
    });
  }

  diagramRoot() {
    const { tree } = this;
    const leaves = (/** @type {number} */ node) => tree.leafIndex(tree.ends[node]) - tree.leafIndex(tree.starts[node]);
    if (tree.size <= SMALL_TREE) return ROOT;
    let root = tree.outermost(this.selected);
    for (let climbed = 0; climbed < DIAGRAM_CLIMB && root !== ROOT; climbed++) {
      const parent = tree.parents[root];
      // A node says little without its siblings, however large they are.
      if (climbed > 0 && leaves(parent) > DIAGRAM_LEAVES) break;
      root = tree.outermost(parent);
    }
    return root;
  }

  /** The row of the source in which the selection starts. */
  line() {
    return this.source.lines[this.source.rowOf(this.tree.starts[this.selected])];
  }

  /** Where in `leaves` the first one is that starts at the offset or later. @param {number} offset */
  firstLeafFrom(offset) {
    const { leaves, starts } = this.tree;
    return bisect(leaves.length, (leaf) => starts[leaves[leaf]] >= offset);
  }

  /**
   * Selects this one of the leaves. But if the reader has scrolled away from the selection,
   * going on from it would jump back, so the first leaf in sight is selected instead.
   * @param {number} index
   */
  moveTo(index) {
    const { tree, selected } = this;
    const sight = this.source.inSight();
    const reach = tree.isLeaf(selected) ? tree.ends[selected] - 1 : tree.starts[selected];
    if (selected !== ROOT && reach >= sight.start && tree.starts[selected] <= sight.end) {
      return this.select(tree.leaves[index] ?? selected);
    }
    const first = tree.leaves[this.firstLeafFrom(sight.start)];
    if (first !== undefined && tree.starts[first] <= sight.end) this.select(first);
    else this.pick(sight.start, sight.start);
  }

  /** @type {(what: string, text: string) => Promise<void>} */
  async copy(what, text) {
    try {
      await navigator.clipboard.writeText(text);
      byId("copied").textContent = `${what} copied`;
    } catch {
      // The browser forbids it, so the reader copies the selected text.
      const field = inputById("command");
      field.value = text;
      field.focus();
      field.select();
    }
  }
}
