// The search field. The browser's own cannot find what is out of sight, since that is not in the document.

import { bisect } from "./data.js";
import { byId, inputById, onKeys } from "./dom.js";
import { findElements, findLine, findText } from "./search.js";

/** @typedef {import("./search.js").Match} Match */

export class Finder {
  /**
   * @param {import("./tree.js").Tree} tree
   * @param {import("./source.js").SourcePane} source
   * @param {(match: Match) => void} onFind
   */
  constructor(tree, source, onFind) {
    this.source = source;
    this.onFind = onFind;
    /** @type {Record<string, (sought: string) => Match[]>} */
    this.searches = {
      text: findText,
      element: (sought) => findElements(tree, sought.trim()),
      line: (sought) => findLine(source, sought),
    };
    this.kind = /** @type {HTMLSelectElement} */ (byId("find-kind"));
    this.field = inputById("find");
    /** @type {Match[]} */
    this.matches = [];
    /** Which of them is shown; -1 until the search has been run since the field got the focus. */
    this.current = -1;
    /** Each letter typed searches from here again, so that a slip does not lose the place. */
    this.origin = 0;
    this.listen();
  }

  listen() {
    const { field, source } = this;
    onKeys(document.body, {
      "/": () => this.open("text"),
      "Ctrl+f": () => this.open("text"),
      e: () => this.open("element"),
      g: () => this.open("line"),
    });
    onKeys(field, {
      Enter: () => this.advance(1),
      "Shift+Enter": () => this.advance(-1),
      Escape: () => this.close(),
    });
    field.addEventListener("focus", () => {
      this.origin = source.inSight().start;
      this.current = -1;
    });
    field.addEventListener("input", () => this.search());
    this.kind.addEventListener("change", () => this.search());
  }

  /** @param {string} kind */
  open(kind) {
    if (kind !== this.kind.value) {
      this.kind.value = kind;
      this.field.value = "";
      this.search();
    }
    this.field.focus();
    this.field.select();
  }

  close() {
    this.source.highlight([]);
    byId("found").textContent = "";
    this.source.port.focus();
  }

  search() {
    const [kind, sought] = [this.kind.value, this.field.value];
    const matches = (this.matches = sought ? this.searches[kind](sought) : []);
    this.source.highlight(kind === "text" ? matches : []);
    byId("found").textContent = sought && matches.length === 0 ? "Not found" : "";
    this.show(bisect(matches.length, (index) => matches[index].start >= this.origin));
  }

  /** @param {1 | -1} direction */
  advance(direction) {
    if (this.current < 0) this.search();
    else this.show(this.current + direction);
    if (this.kind.value === "line" && this.matches.length > 0) this.close();
  }

  /** Past either end, it goes on from the other. @param {number} index */
  show(index) {
    const { length } = this.matches;
    if (length === 0) return;
    this.current = (index + length) % length;
    this.onFind(this.matches[this.current]);
    if (this.kind.value === "line") return;
    byId("found").textContent = [this.current + 1, length].map((count) => count.toLocaleString("en")).join(" of ");
  }
}
