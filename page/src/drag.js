// Selecting source with the mouse. The browser's own selection would not do: it is
// anchored in rows, and those leave the document when they scroll out of sight.

import { bisect, data } from "./data.js";
import { numberAt } from "./dom.js";

/** A hand that moves fewer pixels than this meant to click. */
const MIN_DRAG = 4;

export class Drag {
  /**
   * @param {import("./rows.js").Rows} rows Each has the offsets of its start and its pieces in `data-offset`.
   * @param {object} listeners
   * @param {(offset: number) => void} listeners.onClick
   * @param {(start: number, end: number) => void} listeners.onMove
   * @param {(start: number, end: number) => void} listeners.onDrop
   */
  constructor(rows, listeners) {
    this.rows = rows;
    this.listeners = listeners;
    /** Where the last click or drag began, and a click with Shift begins. */
    this.anchor = 0;
    rows.sheet.addEventListener("mousedown", (event) => event.button === 0 && this.follow(event));
  }

  /** @param {MouseEvent} press */
  follow(press) {
    const { rows, listeners } = this;
    press.preventDefault();
    getSelection()?.removeAllRanges();
    rows.port.focus({ preventScroll: true });
    const clicked = numberAt(press.target, "offset");
    if (!press.shiftKey) this.anchor = this.offsetAt(press);
    let [pointer, isDrag] = [press, press.shiftKey];
    /** @returns {[number, number]} */
    const span = () => {
      const head = this.offsetAt(pointer);
      return [Math.min(this.anchor, head), Math.max(this.anchor, head)];
    };
    // By frames and not by events, since a mouse that rests outside the pane scrolls it too.
    const update = () => {
      if (isDrag) {
        rows.scrollTowards(pointer.clientX, pointer.clientY);
        listeners.onMove(...span());
      }
      frame = requestAnimationFrame(update);
    };
    let frame = requestAnimationFrame(update);
    const listening = new AbortController();
    addEventListener("mousemove", (event) => {
      pointer = event;
      isDrag ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= MIN_DRAG;
    }, { signal: listening.signal });
    addEventListener("mouseup", () => {
      listening.abort();
      cancelAnimationFrame(frame);
      if (isDrag) listeners.onDrop(...span());
      else if (clicked !== undefined) listeners.onClick(clicked);
    }, { signal: listening.signal });
  }

  /** The place between two characters that is nearest to the pointer. @param {MouseEvent} pointer */
  offsetAt({ clientX, clientY }) {
    const row = this.rows.rowAt(clientY);
    const pieces = [...row.querySelectorAll("[data-offset]")];
    const piece = pieces.find((each) => each.getBoundingClientRect().right > clientX) ?? pieces.at(-1);
    const text = piece?.firstChild;
    if (!(text instanceof Text)) return numberAt(row, "offset") ?? 0;
    const range = new Range();
    const offset = (numberAt(text, "offset") ?? 0) + bisect(text.length, (index) => {
      range.setStart(text, index);
      range.setEnd(text, index + 1);
      const { left, width } = range.getBoundingClientRect();
      return left + width / 2 > clientX;
    });
    const splitsCharacter = (data.text.codePointAt(offset - 1) ?? 0) > 0xffff;
    return offset + Number(splitsCharacter);
  }
}
