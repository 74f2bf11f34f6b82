// Every stack of the parse. A push makes a cell, which is both the top of a stack and
// a node of the growing tree; so any step can be shown without replaying those before it.

import { bisect, data } from "./data.js";

export const BOTTOM = 0;

export class ParseHistory {
  constructor() {
    const column = () => new Int32Array(data.steps.length + 1);
    /** For each step, the top of the stack before it. */
    this.tops = column();
    this.symbols = column();
    this.states = column();
    this.belows = column();
    /** The cell of the last child, or that below for a leaf. */
    this.lastChildren = column();
    this.starts = column();
    this.ends = column();
    this.replay();
  }

  replay() {
    let cells = 1;
    data.steps.forEach((_, step) => {
      const { pops, push, rule, returnsTo } = this.action(step);
      const before = this.tops[step];
      let top = returnsTo ?? before;
      let start = this.ends[before];
      for (let popped = 0; popped < pops; popped++) {
        if (this.starts[top] < this.ends[top]) start = this.starts[top];
        top = this.belows[top];
      }
      if (push) {
        const span = rule === null ? this.lookahead(step) : { start, end: this.ends[before] };
        [this.symbols[cells], this.states[cells]] = push;
        [this.starts[cells], this.ends[cells]] = [span.start, span.end];
        [this.belows[cells], this.lastChildren[cells]] = [top, before];
        top = cells++;
      }
      this.tops[step + 1] = top;
    });
  }

  /** @param {number} step */
  action(step) {
    return data.actions[data.steps[step]];
  }

  /** @param {number} step */
  lookahead(step) {
    const all = data.lookaheads;
    const at = 4 * (bisect(all.length / 4, (index) => all[4 * index] > step) - 1);
    return { symbol: all[at + 1], start: all[at + 2], end: all[at + 3] };
  }

  /** The step that meets an error at this offset, or else shifts the token there. @param {number} offset */
  stepAt(offset) {
    const all = data.lookaheads;
    let at = all.length - 4;
    while (at > 0 && all[at + 2] > offset) at -= 4;
    const last = (all[at + 4] ?? data.steps.length) - 1;
    for (let step = all[at]; step < last; step++) {
      if (this.action(step).kind === "error") return step;
    }
    return last;
  }

  /** At most `limit` cells, from `top` down to just above `base`. @param {number} top */
  cells(top, limit = Infinity, base = BOTTOM) {
    const cells = [];
    for (; top !== base && cells.length < limit; top = this.belows[top]) cells.push(top);
    return cells;
  }

  /** @param {number} cell */
  children(cell) {
    return this.cells(this.lastChildren[cell], Infinity, this.belows[cell]).reverse();
  }
}

/**
 * The items of a state, as rules and dots: its kernel, then what closure adds.
 * @param {number} state
 */
export function itemsOf(state) {
  const items = [...data.kernels[state]];
  const expanded = new Set();
  for (const [rule, dot] of items) {
    const next = data.rules[rule][dot + 1];
    if (data.names[next]?.kind !== "rule" || expanded.has(next)) continue;
    expanded.add(next);
    data.rules.forEach(([left], other) => left === next && items.push([other, 0]));
  }
  return items;
}
