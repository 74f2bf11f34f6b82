// The source text, with marks on it.

import { bisect, data, visible } from "./data.js";
import { byId, html } from "./dom.js";
import { Drag } from "./drag.js";
import { Rows } from "./rows.js";

/** @typedef {{start: number, end: number}} Span */
/** @typedef {Span & {style: string}} Mark */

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
    /** What a search has found, in order. @type {Span[]} */
    this.found = [];
    /** What the mouse has dragged over, until something else is shown. @type {Span | undefined} */
    this.dragged = undefined;
    this.faults = data.problems.filter(({ kind }) => kind === "error").map(({ start, end }) => {
      const { start: first } = this.lines[this.rowOf(start)];
      // An empty span is shown on the character before it.
      const from = start === end ? Math.max(first, start - 1) : start;
      return { start: from, end: Math.max(end, from + 1), style: "wrong", reportedAt: start };
    });
    this.port = byId("source");
    this.port.style.setProperty("--digits", String(String(this.lines.at(-1)?.number).length));
    this.rows = new Rows(this.port, () => this.lines.length, (row) => this.makeRow(row));
    new Drag(this.rows, {
      onClick: (offset) => onPick(offset, offset + 1),
      onMove: (start, end) => this.showDragged(start, end),
      onDrop: (start, end) => {
        onPick(start, end);
        this.showDragged(start, end);
      },
    });
  }

  /**
   * @param {Mark[]} marks
   * @param {number | null} offset To be scrolled to.
   */
  show(marks, offset) {
    this.marks = marks;
    this.dragged = undefined;
    if (offset === null) this.rows.draw();
    else this.reveal(offset);
  }

  /** @param {number} offset */
  reveal(offset) {
    this.rows.reveal(this.rowOf(offset));
    this.rows.revealSideways(`span[data-offset="${offset}"]`);
  }

  /** @param {Span[]} found */
  highlight(found) {
    this.found = found;
    this.rows.draw();
  }

  /** @type {(start: number, end: number) => void} */
  showDragged(start, end) {
    this.dragged = start < end ? { start, end } : undefined;
    this.rows.draw();
  }

  /** The text of the rows in sight. @returns {Span} */
  inSight() {
    const { first, last } = this.rows.inSight();
    return { start: this.lines[first].start, end: this.lines[last].end };
  }

  /** @param {number} offset */
  rowOf(offset) {
    return bisect(this.lines.length, (row) => this.lines[row].start > offset) - 1;
  }

  /** `line:column`, as in yaxx's messages. @param {number} offset */
  place(offset) {
    const { number, end } = this.lines[this.rowOf(offset)];
    // After a final line break, for which there is no row.
    if (offset === data.text.length && offset > end) return `${number + 1}:1`;
    const { start } = this.lines[this.firstRowOf(number)];
    const before = data.text.slice(start, offset);
    const uncounted = before.match(/^\uFEFF|[\uDC00-\uDFFF]/g)?.length ?? 0;
    return `${number}:${before.length - uncounted + 1}`;
  }

  /** The reverse of `place`. A column past the line's end is that end. @type {(line: number, column: number) => number | undefined} */
  offsetOf(line, column) {
    const first = this.lines[this.firstRowOf(line)];
    if (first?.number !== line) return undefined;
    const start = first.start + Number(line === 1 && data.text.startsWith("\uFEFF"));
    const characters = [...data.text.slice(start, this.lines[this.firstRowOf(line + 1) - 1].end)];
    return start + characters.slice(0, column - 1).join("").length;
  }

  /** @param {number} line */
  firstRowOf(line) {
    return bisect(this.lines.length, (row) => this.lines[row].number >= line);
  }

  /** @param {number} row */
  makeRow(row) {
    const { start, end, number } = this.lines[row];
    const overlaps = (/** @type {Mark} */ mark) => mark.start <= end && mark.end > start;
    const faults = this.faults.filter(overlaps);
    const dragged = this.dragged ? [{ ...this.dragged, style: "dragged" }] : [];
    const marks = [...this.tokens(start, end), ...this.finds(start, end), ...[...this.marks, ...dragged].filter(overlaps), ...faults];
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
    return tree.leaves.slice(tree.leafIndex(start), tree.leafIndex(end) + 1).map((leaf) => {
      const span = { start: tree.starts[leaf], end: tree.ends[leaf] };
      const style = colour(tree.name(leaf), data.text.slice(span.start, span.end));
      return { ...span, style: tree.isInSkipped[leaf] ? `${style} in-skipped` : style };
    });
  }

  /** @type {(start: number, end: number) => Mark[]} */
  finds(start, end) {
    const { found } = this;
    const first = bisect(found.length, (index) => found[index].end > start);
    const past = bisect(found.length, (index) => found[index].start >= end);
    return found.slice(first, past).map((span) => ({ ...span, style: "found" }));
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
