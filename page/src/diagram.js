// Draws trees side by side, as far down as there is room for.

import { caption, counted } from "./data.js";
import { byId, svg } from "./dom.js";

/**
 * @typedef {object} Forest
 * @property {number[]} roots
 * @property {(node: number) => number[]} children
 * @property {(node: number) => {name: string, kind: string, start: number, end: number}} describe
 * @property {(node: number) => boolean} isChosen
 * @property {(node: number) => boolean} mustOpen Whether its children are drawn however wide or deep they are.
 */

/**
 * @typedef {object} Box
 * @property {number} node
 * @property {ReturnType<Forest["describe"]>} about
 * @property {number} level
 * @property {number} passed The only children left out between it and its parent.
 * @property {boolean} isInside Whether a box above it is chosen.
 * @property {Box[]} children
 * @property {string} text Shown below it.
 * @property {number} room The width of it and all below it.
 * @property {number} x Its centre.
 */

const MAX_CHILDREN = 16;
/** Of more children than that, so many are drawn. */
const SOME_CHILDREN = 7;
const MAX_LEVELS = 14;
/** A longer chain of only children is drawn as a dotted line. */
const MAX_CHAIN = 2;
const CHARACTER_WIDTH = 7.3;
const BOX_HEIGHT = 22;
const LEVEL_HEIGHT = 44;
const GAP = 14;
const MARGIN = 14;
const [MIN_SCALE, MAX_SCALE] = [0.75, 1.2];

/** @param {Forest} forest */
export function drawDiagram(forest) {
  const port = byId("diagram");
  const { roots, boxes } = chooseBoxes(forest, port.offsetWidth / MIN_SCALE - 3 * MARGIN);
  const width = placeBoxes(roots, boxes) + MARGIN;
  const height = Math.max(0, ...boxes.map(boxTop)) + 2 * BOX_HEIGHT + MARGIN;
  const fit = Math.min((port.offsetWidth - 4) / width, (port.offsetHeight - 4) / height);
  const scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, fit));
  const size = { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale };
  const links = boxes.flatMap((box) => box.children.flatMap((child) => drawLink(box, child)));
  const shapes = boxes.map((box) => drawBox(box, forest.isChosen(box.node)));
  const label = { role: "img", "aria-label": "The tree as a diagram" };
  port.replaceChildren(svg("svg", { class: "drawing", ...label, ...size }, ...links, ...shapes));
  const focus = boxes.findLast((box) => forest.isChosen(box.node)) ?? roots.at(-1);
  if (focus) port.scrollTo(focus.x * scale - port.clientWidth / 2, boxTop(focus) * scale - port.clientHeight / 2);
}

/**
 * Opens the last tree first, and each breadth first, so that what is left out is old or deep.
 * @param {Forest} forest
 * @param {number} width
 */
function chooseBoxes(forest, width) {
  const roots = forest.roots.map((root) => makeBox(forest, root));
  let spare = width - roomOf(roots);
  const boxes = roots.toReversed().flatMap((root) => {
    const queue = [root];
    for (const box of queue) {
      if (box.about.kind === "more") continue;
      const mustOpen = forest.mustOpen(box.node);
      const children = mustOpen || box.level < MAX_LEVELS ? boxesBelow(forest, box) : [];
      const growth = Math.max(0, roomOf(children) - box.room);
      if (children.length === 0 || (growth > Math.max(0, spare) && !mustOpen)) continue;
      spare -= growth;
      Object.assign(box, { children, text: "" });
      queue.push(...children);
    }
    return queue;
  });
  return { roots, boxes };
}

/** @type {(forest: Forest, box: Box) => Box[]} */
function boxesBelow(forest, box) {
  const chain = chainBelow(forest, box.node);
  if (chain.length > MAX_CHAIN) return [{ ...makeBox(forest, chain[chain.length - 1], box), passed: chain.length - 1 }];
  const children = forest.children(box.node);
  if (children.length <= MAX_CHILDREN) return children.map((child) => makeBox(forest, child, box));
  return forest.mustOpen(box.node) ? someBoxes(forest, box, children) : [];
}

/**
 * The children around the one that must open. On each side one box counts the rest, and stands for the nearest.
 * @type {(forest: Forest, box: Box, children: number[]) => Box[]}
 */
function someBoxes(forest, box, children) {
  const middle = children.findIndex((child) => forest.mustOpen(child));
  const first = Math.max(0, Math.min(children.length - SOME_CHILDREN, middle - (SOME_CHILDREN >> 1)));
  const end = first + SOME_CHILDREN;
  /** @type {(nearest: number, count: number) => Box[]} */
  const rest = (nearest, count) =>
    count === 0 ? [] : [makeBox(forest, children[nearest], box, { name: counted(count, "other"), kind: "more", start: 0, end: 0 })];
  const drawn = children.slice(first, end).map((child) => makeBox(forest, child, box));
  return [...rest(first - 1, first), ...drawn, ...rest(end, children.length - end)];
}

/** @type {(forest: Forest, node: number, parent?: Box, about?: Box["about"]) => Box} */
function makeBox(forest, node, parent, about = forest.describe(node)) {
  const text = caption(about.name, about.start, about.end, 18);
  return {
    node,
    about,
    level: parent ? parent.level + 1 : 0,
    isInside: parent !== undefined && (parent.isInside || forest.isChosen(parent.node)),
    passed: 0,
    children: [],
    text,
    room: Math.max(boxWidth(about.name), text.length * CHARACTER_WIDTH) + GAP,
    x: 0,
  };
}

/** The only children below a node, as far as a chosen one. @type {(forest: Forest, node: number) => number[]} */
function chainBelow(forest, node) {
  const chain = [];
  for (let below = forest.children(node); below.length === 1; below = forest.children(below[0])) {
    chain.push(below[0]);
    if (forest.isChosen(below[0])) break;
  }
  return chain;
}

/** Returns the right edge. `boxes` has parents before children. @type {(roots: Box[], boxes: Box[]) => number} */
function placeBoxes(roots, boxes) {
  /** @type {(row: Box[], centre: number) => void} */
  const spread = (row, centre) => {
    let left = centre - roomOf(row) / 2;
    for (const box of row) {
      box.x = left + box.room / 2;
      left += box.room;
    }
  };
  for (const box of boxes.toReversed()) box.room = Math.max(box.room, roomOf(box.children));
  spread(roots, MARGIN + roomOf(roots) / 2);
  for (const box of boxes) spread(box.children, box.x);
  return MARGIN + roomOf(roots);
}

/** @type {(parent: Box, child: Box) => Element[]} */
function drawLink(parent, child) {
  const [from, to] = [boxTop(parent) + BOX_HEIGHT, boxTop(child)];
  const middle = (from + to) / 2;
  const d = `M${parent.x} ${from}C${parent.x} ${middle + 4} ${child.x} ${middle - 4} ${child.x} ${to}`;
  const link = svg("path", { d, class: `link${child.passed ? " long" : ""}${child.isInside ? " inside" : ""}` });
  if (!child.passed) return [link];
  return [link, svg("text", { class: "note", x: child.x + 15, y: middle + 4 }, `+${child.passed}`)];
}

/** @type {(box: Box, isChosen: boolean) => Element} */
function drawBox(box, isChosen) {
  const { name, kind } = box.about;
  const [x, y, width] = [box.x, boxTop(box), boxWidth(name)];
  return svg(
    "g",
    { class: `node ${kind}${isChosen ? " chosen" : ""}`, "data-node": box.node },
    svg("rect", { class: "box", x: x - width / 2, y, width, height: BOX_HEIGHT, rx: kind === "rule" ? 11 : 4 }),
    svg("text", { class: "label", x, y: y + 15 }, name),
    svg("text", { class: kind === "token" ? "words" : "note", x, y: y + BOX_HEIGHT + 15 }, box.text),
  );
}

/** @param {Box[]} row */
function roomOf(row) {
  return row.reduce((sum, box) => sum + box.room, 0);
}

/** @param {string} name */
function boxWidth(name) {
  return name.length * CHARACTER_WIDTH + 16;
}

/** @param {Box} box */
function boxTop(box) {
  return MARGIN + box.level * LEVEL_HEIGHT;
}
