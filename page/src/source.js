// The source text, with marks on it.

import { bisect, data, visible } from "./data.js";
import { byId, html, numberAt } from "./dom.js";
import { Rows } from "./rows.js";

/** @typedef {{start: number, end: number, style: string}} Mark */

/** A longer line goes on in the next row, so that no row is slow to draw. */
const MAX_ROW_LENGTH = 400;

export class SourcePane {
  /**
   * @param {import("./tree.js").Tree} tree
   * @param {(start: number, end: number) => void} onPick
   */
  constructor(tree, onPick) {
    this.tree = tree;
    this.lines = splitLines(data.text);
    /** @type {Mark[]} */
    this.marks = [];
    this.faults = data.problems.filter(({ kind }) => kind === "error").map(({ start, end }) => {
      const { start: first } = this.lines[this.rowOf(start)];
      // An empty span is shown on the character before it.
      const from = start === end ? Math.max(first, start - 1) : start;
      return { start: from, end: Math.max(end, from + 1), style: "wrong" };
    });
    this.port = byId("source");
    this.port.style.setProperty("--digits", String(String(this.lines.at(-1)?.number).length));
    this.rows = new Rows(this.port, () => this.lines.length, (row) => this.makeRow(row));
    this.port.addEventListener("click", (event) => {
      const [start, end] = draggedSpan() ?? [numberAt(event.target, "offset")];
      if (start !== undefined) onPick(start, end ?? start + 1);
    });
  }

  /**
   * @param {Mark[]} marks
   * @param {number} [offset] To be scrolled to.
   */
  show(marks, offset) {
    this.marks = marks;
    if (offset === undefined) return this.rows.draw();
    this.rows.reveal(this.rowOf(offset));
    this.rows.revealSideways(`span[data-offset="${offset}"]`);
  }

  /** @param {number} offset */
  rowOf(offset) {
    return bisect(this.lines.length, (row) => this.lines[row].start > offset) - 1;
  }

  /** `line:column`, as in yaxx's messages. @param {number} offset */
  place(offset) {
    const { number } = this.lines[this.rowOf(offset)];
    const { start } = this.lines[bisect(this.lines.length, (row) => this.lines[row].number >= number)];
    const before = data.text.slice(start, offset);
    const uncounted = before.match(/^\uFEFF|[\uDC00-\uDFFF]/g)?.length ?? 0;
    return `${number}:${before.length - uncounted + 1}`;
  }

  /** @param {number} row */
  makeRow(row) {
    const { start, end, number } = this.lines[row];
    const overlaps = (/** @type {Mark} */ mark) => mark.start <= end && mark.end > start;
    const faults = this.faults.filter(overlaps);
    const marks = [...this.tokens(start, end), ...this.marks.filter(overlaps), ...faults];
    const edges = marks.flatMap((mark) => [mark.start, mark.end]).filter((at) => at > start && at < end);
    const cuts = [...new Set([start, ...edges, end])].sort((left, right) => left - right);
    const pieces = cuts.slice(1).map((to, index) => {
      const from = cuts[index];
      const styles = marks.filter((mark) => mark.start <= from && to <= mark.end).map((mark) => mark.style);
      const piece = html("span", styles.join(" "), visible(data.text.slice(from, to)));
      piece.dataset.offset = String(from);
      return piece;
    });
    const label = this.lines[row - 1]?.number === number ? "↪" : String(number);
    const gutter = html("span", faults.length ? "number error" : "number", label);
    const line = html("div", "row", gutter, html("span", "code", ...pieces));
    line.dataset.offset = String(start);
    return line;
  }

  /** @type {(start: number, end: number) => Mark[]} */
  tokens(start, end) {
    const { tree } = this;
    return tree.leaves.slice(tree.leafIndex(start), tree.leafIndex(end) + 1).map((leaf) => ({
      start: tree.starts[leaf],
      end: tree.ends[leaf],
      style: colour(tree.name(leaf), data.text.slice(tree.starts[leaf], tree.ends[leaf])),
    }));
  }
}

/** @param {string} text */
function splitLines(text) {
  const lines = [];
  let [start, number] = [0, 1];
  for (const ending of text.matchAll(/\r\n?|\n|$/g)) {
    do {
      let end = Math.min(ending.index, start + MAX_ROW_LENGTH);
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
      lines.push({ start, end, number });
      start = end;
    } while (start < ending.index);
    start += ending[0].length;
    number++;
  }
  // A final line break starts no line.
  if (lines.length > 1 && lines.at(-1)?.start === text.length) lines.pop();
  return lines;
}

/** A guess that needs no knowledge of the language. @type {(name: import("./data.js").Name, text: string) => string} */
function colour({ name, kind }, text) {
  if (kind !== "token") return kind;
  if (/^[\d"']/.test(text)) return "literal";
  if (!/[\p{L}\d]/u.test(text)) return "punctuation";
  const isSpelt = text.length > 1 && name.toLowerCase().split(/[_"]/).includes(text.toLowerCase());
  return isSpelt ? "keyword" : "";
}

/** The offsets of the text that the mouse has just swept over. */
function draggedSpan() {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const [start, end] = [numberAt(range.startContainer, "offset"), numberAt(range.endContainer, "offset")];
  if (start === undefined || end === undefined) return undefined;
  return [start + range.startOffset, end + range.endOffset];
}
