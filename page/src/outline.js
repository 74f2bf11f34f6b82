// The collapsible tree. A chain of only children shares one row.

import { bisect, caption } from "./data.js";
import { byId, html, numberAt, onKeys } from "./dom.js";
import { Rows } from "./rows.js";
import { ROOT } from "./tree.js";

const INDENT = 14;
/** The part of the pane's width that indentation may take. */
const MAX_INDENTED = 0.35;
/** At first, levels are opened for as long as there are no more rows than this. */
const FIRST_ROWS = 60;

export class Outline {
  /**
   * @param {import("./tree.js").Tree} tree
   * @param {(node: number) => void} onSelect
   */
  constructor(tree, onSelect) {
    this.tree = tree;
    this.onSelect = onSelect;
    this.selected = ROOT;
    /** By the innermost node of a row. */
    this.isOpen = new Uint8Array(tree.size);
    /** The outermost node of each row shown. @type {number[]} */
    this.heads = [];
    /** @type {number[]} */
    this.levels = [];
    /** Only while the rows in sight are too deep for their pane: the indents of each level. @type {Map<number, number> | undefined} */
    this.indents = undefined;
    this.port = byId("tree");
    this.rows = new Rows(this.port, () => this.heads.length, (row) => this.makeRow(row), (first, end) => this.fitIndents(first, end));
    this.openFirstLevels();
    this.listen();
  }

  /** @param {number} node */
  show(node) {
    const { tree } = this;
    this.selected = node;
    let hasOpened = false;
    for (let above = tree.parents[tree.outermost(node)]; above >= ROOT; above = tree.parents[tree.outermost(above)]) {
      hasOpened ||= !this.isOpen[above];
      this.isOpen[above] = 1;
    }
    if (hasOpened) this.list();
    this.rows.reveal(this.row);
    this.rows.revealSideways(".selected");
    this.port.setAttribute("aria-activedescendant", `row-${this.heads[this.row]}`);
  }

  /** The row of the selected node. */
  get row() {
    return bisect(this.heads.length, (row) => this.heads[row] > this.selected) - 1;
  }

  listen() {
    const { tree } = this;
    const move = (/** @type {number} */ by) =>
      this.onSelect(this.heads[Math.max(0, Math.min(this.heads.length - 1, this.row + by))]);
    const toggle = () => this.toggle(tree.innermost(this.selected));
    onKeys(this.port, {
      ArrowUp: () => move(-1),
      ArrowDown: () => move(1),
      PageUp: () => move(-this.rows.page),
      PageDown: () => move(this.rows.page),
      Home: () => move(-Infinity),
      End: () => move(Infinity),
      Enter: toggle,
      " ": toggle,
      ArrowRight: () => {
        if (tree.isLeaf(this.selected)) return;
        if (this.isOpen[this.selected] || tree.innermost(this.selected) !== this.selected) this.onSelect(this.selected + 1);
        else toggle();
      },
      ArrowLeft: () => {
        if (this.isOpen[this.selected] && !tree.isLeaf(this.selected) && tree.innermost(this.selected) === this.selected) toggle();
        else this.onSelect(Math.max(ROOT, tree.parents[this.selected]));
      },
    });
    this.port.addEventListener("click", ({ target, detail }) => {
      const [node, fold] = [numberAt(target, "node"), numberAt(target, "fold")];
      if (fold !== undefined) this.toggle(fold);
      else if (node !== undefined && detail === 2) this.toggle(tree.innermost(node));
      else if (node !== undefined) this.onSelect(node);
    });
    byId("expand").addEventListener("click", () => {
      this.isOpen.fill(1);
      this.list();
      this.show(this.selected);
    });
    byId("collapse").addEventListener("click", () => {
      this.isOpen.fill(0);
      this.toggle(tree.innermost(ROOT));
      this.onSelect(ROOT);
    });
  }

  /** @param {number} node */
  toggle(node) {
    this.isOpen[node] ^= 1;
    this.list();
    if (!this.isOpen[node] && this.tree.holds(node, this.selected)) this.onSelect(node);
    else this.rows.draw();
  }

  openFirstLevels() {
    let level = [ROOT];
    for (let rows = 1; level.length > 0; rows += level.length) {
      const tails = level.map((head) => this.tree.innermost(head));
      level = tails.flatMap((tail) => this.tree.children(tail));
      if (rows > 1 && rows + level.length > FIRST_ROWS) break;
      for (const tail of tails) this.isOpen[tail] = 1;
    }
    this.list();
  }

  list() {
    const { tree } = this;
    [this.heads, this.levels] = [[], []];
    /** Where each row around this one ends. @type {number[]} */
    const around = [];
    for (let head = ROOT; head < tree.size; ) {
      while (around.at(-1) === head) around.pop();
      this.heads.push(head);
      this.levels.push(around.length);
      const tail = tree.innermost(head);
      around.push(tree.afters[tail]);
      head = this.isOpen[tail] ? tail + 1 : tree.afters[tail];
    }
  }

  /**
   * A row 300 levels deep would start far outside the pane. So among deep rows, only the levels that
   * they have count: rows of the levels 2, 300 and 301 get 0, 1 and 2 indents, and show their level.
   * @type {(first: number, end: number) => void}
   */
  fitIndents(first, end) {
    const room = this.port.clientWidth * MAX_INDENTED;
    const levels = [...new Set(this.levels.slice(first, end))].sort((one, other) => one - other);
    const isDeep = (levels.at(-1) ?? 0) * INDENT > room;
    this.indents = isDeep ? new Map(levels.map((level, rank) => [level, rank])) : undefined;
    const width = isDeep ? Math.min(INDENT, Math.floor(room / levels.length)) : INDENT;
    this.port.style.setProperty("--indent", `${Math.max(2, width)}px`);
    this.port.style.setProperty("--digits", String(String(levels.at(-1)).length));
  }

  /** @param {number} index */
  makeRow(index) {
    const { tree } = this;
    const head = this.heads[index];
    const tail = tree.innermost(head);
    const isCurrent = head <= this.selected && this.selected <= tail;
    const guides = html("span", "guides");
    const level = this.levels[index];
    guides.style.width = `calc(${this.indents?.get(level) ?? level} * var(--indent))`;
    const twisty = html("span", "twisty");
    const [start, end] = [tree.starts[tail], tree.ends[tail]];
    const text = start < end ? caption(tree.name(tail).name, start, end, 60) : tree.missing.has(tail) ? "missing" : "empty";
    const row = html("div", isCurrent ? "row current" : "row", guides, twisty, ...this.chain(head, tail), html("span", "excerpt", text));
    if (this.indents) row.prepend(html("span", "level", `depth ${level}`));
    row.id = `row-${head}`;
    row.dataset.node = String(head);
    row.role = "treeitem";
    row.ariaLevel = String(level + 1);
    row.ariaSelected = String(isCurrent);
    if (!tree.isLeaf(tail)) {
      row.ariaExpanded = String(Boolean(this.isOpen[tail]));
      twisty.dataset.fold = String(tail);
    }
    return row;
  }

  /** The names from `head` to `tail`. Of a long chain: the ends, and the selected one. @type {(head: number, tail: number) => HTMLElement[]} */
  chain(head, tail) {
    const isShown = (/** @type {number} */ node) => tail - head < 3 || [head, tail, this.selected].includes(node);
    const pieces = [];
    for (let node = head; node <= tail; node++) {
      if (!isShown(node) && !isShown(node - 1)) continue;
      const style = `name ${this.tree.kind(node)}${node === this.selected ? " selected" : ""}`;
      const name = isShown(node) ? html("span", style, this.tree.name(node).name) : html("span", "name derived", "…");
      name.dataset.node = String(node);
      if (node > head) pieces.push(html("span", "joint", "›"));
      pieces.push(name);
    }
    return pieces;
  }
}
