// The parse tree. A node is its number in document order; white space has none.

import { bisect, data } from "./data.js";

export const ROOT = 0;

export class Tree {
  constructor() {
    const column = () => new Int32Array(data.tree.length / 2);
    this.names = column();
    this.parents = column();
    /** The first node that is not inside each one. */
    this.afters = column();
    this.starts = column();
    this.ends = column();
    /** Whether each is in skipped text, as the code of a macro is. */
    this.isInSkipped = new Uint8Array(data.tree.length / 2);
    /** Tokens that recovery assumed. @type {Set<number>} */
    this.missing = new Set();
    /** The leaves that have text, in order. @type {number[]} */
    this.leaves = [];
    this.size = 0;
    this.read();
  }

  read() {
    let [open, offset] = [-1, 0];
    for (let index = 0; index < data.tree.length; index++) {
      const code = data.tree[index];
      if (code < 0) {
        if (~code > 0) this.leaves.push(open);
        offset += ~code;
        this.ends[open] = offset;
        this.afters[open] = this.size;
        open = this.parents[open];
      } else if (data.names[code >> 1].kind === "space") {
        offset += ~data.tree[++index];
      } else {
        this.parents[this.size] = open;
        this.isInSkipped[this.size] = Number(open >= ROOT && (this.isInSkipped[open] || this.name(open).kind === "skipped"));
        open = this.size++;
        this.names[open] = code >> 1;
        this.starts[open] = offset;
        if (code & 1) this.missing.add(open);
      }
    }
  }

  /** @param {number} node */
  name(node) {
    return data.names[this.names[node]];
  }

  /** @param {number} node */
  kind(node) {
    return this.missing.has(node) ? "error" : this.name(node).kind;
  }

  /** @param {number} node */
  isLeaf(node) {
    return this.afters[node] === node + 1;
  }

  /** @param {number} node */
  children(node) {
    const children = [];
    for (let child = node + 1; child < this.afters[node]; child = this.afters[child]) children.push(child);
    return children;
  }

  /** @type {(node: number, inner: number) => boolean} */
  holds(node, inner) {
    return node <= inner && inner < this.afters[node];
  }

  /** The end of the chain of only children that starts here. @param {number} node */
  innermost(node) {
    while (!this.isLeaf(node) && this.afters[node + 1] === this.afters[node]) node++;
    return node;
  }

  /** The start of the chain of only children that the node is in. @param {number} node */
  outermost(node) {
    while (this.parents[node] === node - 1 && this.afters[node - 1] === this.afters[node]) node--;
    return node;
  }

  /** Where in `leaves` the first one is that ends after the offset. @param {number} offset */
  leafIndex(offset) {
    return bisect(this.leaves.length, (index) => this.ends[this.leaves[index]] > offset);
  }

  /** The smallest node that holds the text from `start` to `end`, white space aside. @type {(start: number, end: number) => number} */
  covering(start, end) {
    const past = bisect(this.leaves.length, (index) => this.starts[this.leaves[index]] >= end);
    let node = this.leaves[this.leafIndex(start)] ?? this.leaves.at(-1) ?? ROOT;
    const last = Math.max(node, this.leaves[past - 1] ?? ROOT);
    while (!this.holds(node, last)) node = this.parents[node];
    return node;
  }

  /** Every node with such a name, in order. @param {(name: import("./data.js").Name) => boolean} isWanted */
  named(isWanted) {
    const wanted = data.names.map(isWanted);
    const nodes = [];
    for (let node = ROOT; node < this.size; node++) if (wanted[this.names[node]]) nodes.push(node);
    return nodes;
  }
}
