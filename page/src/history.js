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

  /** The step that meets an error at the token for this offset, or else the last that shifts it. @param {number} offset */
  stepAt(offset) {
    const all = data.lookaheads;
    const start = this.tokenFor(offset);
    let last = 0;
    for (let at = 0; at < all.length; at += 4) {
      if (all[at + 2] !== start) continue;
      last = lastStepOf(at);
      for (let step = all[at]; step <= last; step++) if (this.action(step).kind === "error") return step;
    }
    return last;
  }

  /**
   * The start of the token that has this offset. Skipped text has no steps, so it counts to the next
   * token; but what recovery discarded counts to the token at which it began to.
   * @param {number} offset
   */
  tokenFor(offset) {
    const all = data.lookaheads;
    // The parser may go back, so the lookaheads are not in the order of the text.
    let [before, next] = [-1, Infinity];
    for (let at = 0; at < all.length; at += 4) {
      if (all[at + 2] > offset) next = Math.min(next, all[at + 2]);
      else if (before < 0 || all[at + 2] >= all[before + 2]) before = at;
    }
    if (before < 0) return next;
    const [start, end] = [all[before + 2], all[before + 3]];
    const isOwn = start === offset || offset < end || this.action(lastStepOf(before)).kind === "error";
    return isOwn || next === Infinity ? start : next;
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

/** The last step that sees the lookahead at this index of `data.lookaheads`. @param {number} at */
function lastStepOf(at) {
  return (data.lookaheads[at + 4] ?? data.steps.length) - 1;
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
