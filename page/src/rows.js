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
   */
  constructor(port, count, makeRow) {
    this.port = port;
    this.count = count;
    this.makeRow = makeRow;
    this.sheet = port.appendChild(html("div", "sheet"));
    this.drawnAt = 0;
    port.addEventListener("scroll", () => port.scrollTop !== this.drawnAt && this.draw());
    new ResizeObserver(() => this.draw()).observe(port);
  }

  /** How many rows fit. */
  get page() {
    return Math.max(1, Math.floor(this.port.clientHeight / ROW_HEIGHT));
  }

  draw() {
    const stretch = this.resize();
    this.drawnAt = this.port.scrollTop;
    const top = this.drawnAt * stretch;
    const spare = Math.min(SPARE_ROWS, Math.floor(this.drawnAt / ROW_HEIGHT));
    const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - spare);
    const end = Math.min(this.count(), first + this.page + 2 * SPARE_ROWS);
    this.sheet.style.paddingTop = `${first * ROW_HEIGHT - (top - this.drawnAt)}px`;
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

  /** Scrolls sideways to the first match, if it starts out of sight. @param {string} selector */
  revealSideways(selector) {
    const target = this.sheet.querySelector(selector)?.getBoundingClientRect();
    if (!target) return;
    const { clientWidth } = this.port;
    const left = target.left - this.port.getBoundingClientRect().left;
    if (left < 0 || left + Math.min(target.width, clientWidth / 4) > clientWidth) {
      this.port.scrollLeft += left - clientWidth / 2;
    }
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
