// The tree mode: one selected node, shown in the source, the outline and the diagram.

import { bisect, counted, data } from "./data.js";
import { drawDiagram } from "./diagram.js";
import { byId, inputById, numberAt, onKeys } from "./dom.js";
import { Outline } from "./outline.js";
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
    onKeys(document.body, { c: () => this.copyPath() }, isActive);
    onKeys(source.port, {
      ArrowLeft: () => this.selectLeaf(tree.leafIndex(tree.starts[this.selected]) - 1),
      ArrowRight: () => this.selectLeaf(tree.leafIndex(this.selected === ROOT ? 0 : tree.ends[this.selected])),
      ArrowUp: () => this.selectLeaf(tree.leafIndex(this.line().start) - 1),
      ArrowDown: () => this.selectLeaf(bisect(tree.leaves.length, (leaf) => tree.starts[tree.leaves[leaf]] > this.line().end)),
      "Shift+ArrowUp": () => this.select(Math.max(ROOT, tree.parents[tree.outermost(this.selected)])),
    }, isActive);
    byId("copy").addEventListener("click", () => this.copyPath());
    byId("diagram").addEventListener("click", ({ target }) => {
      const node = numberAt(target, "node");
      if (node !== undefined && isActive()) this.select(node);
    });
  }

  /** @type {(start: number, end: number) => void} */
  pick(start, end) {
    this.selected = this.tree.covering(start, end);
    this.draw(start);
  }

  /** @param {number} node */
  select(node) {
    this.selected = node;
    this.draw();
  }

  /** @param {number} offset The source is scrolled to it. */
  draw(offset = this.tree.starts[this.selected]) {
    const { tree, source, selected } = this;
    const [start, end] = [tree.starts[selected], tree.ends[selected]];
    source.show(selected === ROOT ? [] : [{ start, end, style: "marked" }], offset);
    this.outline.show(selected);
    const path = inputById("xpath");
    path.value = tree.xpath(selected);
    path.title = `Selects this node in the XML of --shape ${data.shape}`;
    byId("copy-label").textContent = "Copy";
    const size = counted(tree.afters[selected] - selected, "node");
    byId("place").textContent = `${source.place(start)}–${source.place(end)} · ${size}`;
    path.scrollLeft = path.scrollWidth;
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
      const extent = climbed === 0 ? tree.children(parent).length : leaves(parent);
      if (extent > DIAGRAM_LEAVES) break;
      root = tree.outermost(parent);
    }
    return root;
  }

  /** The row of the source in which the selection starts. */
  line() {
    return this.source.lines[this.source.rowOf(this.tree.starts[this.selected])];
  }

  /** @param {number} index */
  selectLeaf(index) {
    this.select(this.tree.leaves[index] ?? this.selected);
  }

  async copyPath() {
    const path = inputById("xpath");
    try {
      await navigator.clipboard.writeText(path.value);
      byId("copy-label").textContent = "Copied";
    } catch {
      // The browser forbids it, so the reader copies the selected text.
      path.focus();
      path.select();
    }
  }
}
