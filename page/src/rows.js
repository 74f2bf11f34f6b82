// A scrolling list of which only the rows in sight are in the document.

import { html } from "./dom.js";

/** As in style.css. */
const ROW_HEIGHT = 22;
const SPARE_ROWS = 8;
/** Browsers clip taller elements, so a longer list scrolls more than a pixel for each pixel. */
const MAX_HEIGHT = 8_000_000;

export class Rows {
  /**
   * @param {HTMLElement} port
   * @param {() => number} count
   * @param {(index: number) => HTMLElement} makeRow
   * @param {(first: number, end: number) => void} prepare Told which rows are about to be made.
   */
  constructor(port, count, makeRow, prepare = () => {}) {
    this.port = port;
    this.count = count;
    this.makeRow = makeRow;
    this.prepare = prepare;
    this.sheet = port.appendChild(html("div", "sheet"));
    this.drawnAt = 0;
    port.addEventListener("scroll", () => port.scrollTop !== this.drawnAt && this.draw());
    new ResizeObserver(() => this.draw()).observe(port);
  }

  /** How many rows fit. */
  get page() {
    return Math.max(1, Math.floor(this.port.clientHeight / ROW_HEIGHT));
  }

  /** The first and the last row that are wholly in sight. */
  inSight() {
    const top = this.port.scrollTop * this.resize();
    const last = Math.min(this.count(), Math.floor((top + this.port.clientHeight) / ROW_HEIGHT)) - 1;
    return { first: Math.max(0, Math.min(last, Math.ceil(top / ROW_HEIGHT))), last: Math.max(0, last) };
  }

  /** The row in sight that is nearest to this height of the window. @param {number} y */
  rowAt(y) {
    const { top } = this.port.getBoundingClientRect();
    const within = Math.max(top, Math.min(top + this.port.clientHeight - 1, y));
    const rows = [...this.sheet.children];
    return rows.find((row) => row.getBoundingClientRect().bottom > within) ?? rows[rows.length - 1];
  }

  /** Scrolls at once, where the browser would glide on under the next key. @param {number} rows */
  scrollBy(rows) {
    this.port.scrollTop += rows * ROW_HEIGHT / this.resize();
    this.draw();
  }

  /** Scrolls if this point of the window is outside, and the more the farther. @type {(x: number, y: number) => void} */
  scrollTowards(x, y) {
    const { left, right, top, bottom } = this.port.getBoundingClientRect();
    /** @type {(at: number, low: number, high: number) => number} */
    const beyond = (at, low, high) => Math.min(0, at - low) + Math.max(0, at - high);
    this.port.scrollBy(beyond(x, left, right) / 2, beyond(y, top, bottom) / 2);
    if (this.port.scrollTop !== this.drawnAt) this.draw();
  }

  draw() {
    const stretch = this.resize();
    this.drawnAt = this.port.scrollTop;
    const top = this.drawnAt * stretch;
    const spare = Math.min(SPARE_ROWS, Math.floor(this.drawnAt / ROW_HEIGHT));
    const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - spare);
    const end = Math.min(this.count(), first + this.page + 2 * SPARE_ROWS);
    this.sheet.style.paddingTop = `${first * ROW_HEIGHT - (top - this.drawnAt)}px`;
    this.prepare(first, end);
    this.sheet.replaceChildren(...Array.from({ length: end - first }, (_, row) => this.makeRow(first + row)));
  }

  /** Draws, with this row in sight. @param {number} index */
  reveal(index) {
    const stretch = this.resize();
    const { scrollTop, clientHeight } = this.port;
    const below = index * ROW_HEIGHT - scrollTop * stretch;
    if (below < 0 || below + ROW_HEIGHT > clientHeight) {
      this.port.scrollTop = (index - Math.floor(this.page / 2)) * ROW_HEIGHT / stretch;
    }
    this.draw();
  }

  /** Scrolls sideways to the first match: back to the left edge, if it shows from there. @param {string} selector */
  revealSideways(selector) {
    const target = this.sheet.querySelector(selector)?.getBoundingClientRect();
    if (!target) return;
    const { clientWidth, scrollLeft } = this.port;
    const left = target.left - this.sheet.getBoundingClientRect().left;
    const showsFrom = (/** @type {number} */ edge) => edge <= left && left + Math.min(target.width, clientWidth / 4) <= edge + clientWidth;
    this.port.scrollLeft = [0, scrollLeft].find(showsFrom) ?? left - clientWidth / 2;
  }

  /** Gives the sheet its height, and returns the pixels of rows for each pixel scrolled. */
  resize() {
    const full = this.count() * ROW_HEIGHT;
    const height = Math.min(full, MAX_HEIGHT);
    // Padding left from a longer list would hold the sheet open.
    if (parseFloat(this.sheet.style.paddingTop) > height) this.sheet.style.paddingTop = "0";
    this.sheet.style.height = `${height}px`;
    const { clientHeight } = this.port;
    return full > height ? (full - clientHeight) / (height - clientHeight) : 1;
  }
}
