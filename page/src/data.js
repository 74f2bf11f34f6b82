// What src/report/view.rs puts into the page.

/**
 * @typedef {object} Data
 * @property {string} file
 * @property {string} shape
 * @property {{before: string, after: string} | null} query The `yaxx query` command, around its XPath and
 *   quoted for the shell. Null if the parse gave no tree.
 * @property {string} text All offsets index this string.
 * @property {Name[]} names The grammar's symbols, then the kinds of skipped text.
 * @property {number[][]} rules Each is its left side, then its right side.
 * @property {Record<number, [number, number][]>} kernels Of each state entered: rules and their dots.
 * @property {number[]} tree In document order. A node opens with twice its name, plus one if it
 *   is missing, and closes with the one's complement of the length of its own text.
 * @property {Action[]} actions
 * @property {number[]} steps Indexes into `actions`.
 * @property {number[]} lookaheads Fours: the first step to see it, its name, its start, its end.
 * @property {Problem[]} problems
 */

/**
 * @typedef {object} Name
 * @property {string} name As the grammar writes it.
 * @property {string} element Its element, with the prefix.
 * @property {"token" | "rule" | "space" | "skipped" | "error"} kind
 */

/**
 * @typedef {object} Action
 * @property {"shift" | "reduce" | "fork" | "accept" | "back" | "error"} kind
 * @property {string} text
 * @property {number} pops
 * @property {[number, number] | null} push A symbol and a state.
 * @property {number | null} rule
 * @property {number | null} returnsTo The stack that comes back, by the number of its last push.
 */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} kind
 * @property {string} message
 * @property {string} detail
 * @property {number} start
 * @property {number} end
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** Control characters as their pictures, so that they can be seen. @param {string} text */
export function visible(text) {
  return text.replace(/(?!\t)\p{Cc}/gu, (control) =>
    control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\uFFFD",
  );
}

/** A part of the source on one short line. @type {(start: number, end: number, length: number) => string} */
export const excerpt = (start, end, length) => {
  const cut = Math.min(end, start + 4 * length);
  const text = data.text.slice(start, cut);
  const line = visible(text.replace(/\s+/g, " ").trim() || text);
  return line.length > length || cut < end ? `${line.slice(0, length - 1)}…` : line;
};

/** The text of a node, unless its name says it all. @type {(name: string, start: number, end: number, length: number) => string} */
export const caption = (name, start, end, length) => {
  const text = excerpt(start, end, length);
  return name === `'${text}'` ? "" : text;
};

/**
 * The first index below `count` that is past what is sought, or `count`.
 * @param {number} count
 * @param {(index: number) => boolean} isPast
 */
export function bisect(count, isPast) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
