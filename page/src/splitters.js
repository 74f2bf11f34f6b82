// The gaps between panes, which the mouse and the arrow keys can move.

import { onKeys } from "./dom.js";

/** In percent of the room that the two sides share. */
const [MIN_SHARE, MAX_SHARE, SHARE_PER_KEY] = [15, 85, 5];

export function startSplitters() {
  for (const splitter of document.querySelectorAll(".splitter")) startSplitter(/** @type {HTMLElement} */ (splitter));
}

/** It sizes the pane before it, and what follows takes the rest. @param {HTMLElement} splitter */
function startSplitter(splitter) {
  const pane = /** @type {HTMLElement} */ (splitter.previousElementSibling);
  const around = /** @type {HTMLElement} */ (splitter.parentElement);
  const isUpright = splitter.ariaOrientation === "vertical";
  const moveTo = (/** @type {number} */ wanted) => {
    const share = Math.max(MIN_SHARE, Math.min(MAX_SHARE, wanted));
    splitter.ariaValueNow = share.toFixed(1);
    pane.style.setProperty("--share", `${share}%`);
  };
  const by = (/** @type {number} */ change) => () => moveTo(Number(splitter.ariaValueNow) + change);
  const [less, more] = [by(-SHARE_PER_KEY), by(SHARE_PER_KEY)];
  onKeys(splitter, isUpright ? { ArrowLeft: less, ArrowRight: more } : { ArrowUp: less, ArrowDown: more });
  splitter.addEventListener("pointerdown", ({ pointerId }) => splitter.setPointerCapture(pointerId));
  splitter.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!splitter.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = around.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = splitter;
    moveTo(100 * (isUpright ? (clientX - left - offsetWidth / 2) / width : (clientY - top - offsetHeight / 2) / height));
  });
  moveTo(Number(splitter.ariaValueNow));
}
