// Where some text, an element or a line is, in the order of the source.

import { data } from "./data.js";

/**
 * @typedef {object} Match
 * @property {number} start
 * @property {number} end
 * @property {number} [node] If it is an element that was sought.
 */

/** Letter case counts only if `sought` has a capital. @type {(sought: string) => Match[]} */
export const findText = (sought) => {
  const pattern = new RegExp(sought.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), /\p{Lu}/u.test(sought) ? "gu" : "giu");
  return Array.from(data.text.matchAll(pattern), ({ index, 0: text }) => ({ start: index, end: index + text.length }));
};

/**
 * The nodes of just this name, or if the grammar has no such name, those with it in theirs.
 * @type {(tree: import("./tree.js").Tree, sought: string) => Match[]}
 */
export const findElements = (tree, sought) => {
  /** @typedef {import("./data.js").Name} Name */
  const spellings = (/** @type {Name} */ { name, element }) => [name, element.replace(/^yaxx:/, "")];
  const isExact = (/** @type {Name} */ name) => name.element === sought || spellings(name).includes(sought);
  const isPart = (/** @type {Name} */ name) => spellings(name).some((each) => each.toLowerCase().includes(sought.toLowerCase()));
  const nodes = tree.named(data.names.some(isExact) ? isExact : isPart);
  return nodes.map((node) => ({ start: tree.starts[node], end: tree.ends[node], node }));
};

/** For `line` or `line:column`. @type {(source: import("./source.js").SourcePane, sought: string) => Match[]} */
export const findLine = (source, sought) => {
  const [, line, column] = sought.match(/^\s*(\d+)(?::(\d*))?\s*$/) ?? [];
  const start = source.offsetOf(Number(line), Number(column) || 1);
  return start === undefined ? [] : [{ start, end: start }];
};
