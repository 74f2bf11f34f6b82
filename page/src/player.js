// The steps mode: the parser as it stands just before one of its steps.

import { caption, data, excerpt } from "./data.js";
import { drawDiagram } from "./diagram.js";
import { byId, html, inputById, numberAt, onKeys } from "./dom.js";
import { BOTTOM, ParseHistory, itemsOf } from "./history.js";
import { Rows } from "./rows.js";

const STEP_MILLISECONDS = 600;
const MAX_STACK_ROWS = 100;
const MAX_STACK_TREES = 16;
const MAX_ITEMS = 200;

export class Player {
  /** @param {import("./source.js").SourcePane} source */
  constructor(source) {
    this.source = source;
    this.history = new ParseHistory();
    this.step = 0;
    this.timer = 0;
    this.log = new Rows(byId("log"), () => data.steps.length, (step) => this.makeLogRow(step));
    this.log.port.style.setProperty("--digits", String(String(data.steps.length).length));
    inputById("position").max = String(data.steps.length - 1);
    this.listen();
  }

  /** @param {number} offset */
  pick(offset) {
    // An error at the end of the text is marked on the token before it.
    const fault = this.source.faults.find(({ start, end }) => start <= offset && offset < end);
    this.seekToken(Math.max(offset, fault?.reportedAt ?? offset));
  }

  /** @param {number} offset */
  seekToken(offset) {
    this.seek(this.history.stepAt(offset));
  }

  /** @param {import("./search.js").Match} match */
  showMatch({ start }) {
    this.seekToken(start);
    this.source.reveal(start);
  }

  /** What Ctrl+C copies if nothing was dragged over. */
  selectedSpan() {
    return this.history.lookahead(this.step);
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    this.step = Math.max(0, Math.min(data.steps.length - 1, step));
    this.draw();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    byId("play").ariaPressed = "false";
  }

  playOrPause() {
    if (this.timer) return this.pause();
    if (this.step === data.steps.length - 1) this.seek(0);
    byId("play").ariaPressed = "true";
    this.timer = setInterval(() => {
      if (this.step === data.steps.length - 1) return this.pause();
      this.step++;
      this.draw();
    }, STEP_MILLISECONDS);
  }

  listen() {
    const by = (/** @type {number} */ steps) => () => this.seek(this.step + steps);
    const buttons = { first: by(-Infinity), back: by(-1), play: () => this.playOrPause(), forward: by(1), last: by(Infinity) };
    for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
    onKeys(document.body, {
      Home: buttons.first,
      ArrowLeft: buttons.back,
      ArrowRight: buttons.forward,
      End: buttons.last,
      "Shift+ArrowLeft": () => this.seekShift(-1),
      "Shift+ArrowRight": () => this.seekShift(1),
      " ": buttons.play,
    }, ({ key, target }) => document.body.dataset.mode === "steps" && !(key === " " && target instanceof HTMLButtonElement));
    onKeys(this.log.port, { ArrowUp: buttons.back, ArrowDown: buttons.forward });
    const slider = inputById("position");
    slider.addEventListener("input", () => this.seek(slider.valueAsNumber));
    this.log.port.addEventListener("click", ({ target }) => this.seek(numberAt(target, "step") ?? this.step));
  }

  /** Passes over reductions. @param {1 | -1} direction */
  seekShift(direction) {
    let step = this.step + direction;
    while (this.history.action(step)?.kind === "reduce") step += direction;
    this.seek(step);
  }

  draw() {
    const { history, step } = this;
    if (data.steps.length === 0) return;
    const top = history.tops[step];
    const { kind, text, pops } = history.action(step);
    const ahead = history.lookahead(step);
    const handle = history.cells(top, pops);
    this.source.show([
      { start: history.starts[handle.at(-1) ?? BOTTOM], end: history.ends[handle[0] ?? BOTTOM], style: "marked" },
      { start: ahead.start, end: ahead.end, style: "ahead" },
      { start: ahead.end, end: data.text.length, style: "unread" },
    ], ahead.start);
    this.log.reveal(step);
    inputById("position").valueAsNumber = step;
    byId("count").textContent = [step + 1, data.steps.length].map((count) => count.toLocaleString("en")).join(" of ");
    byId("action").replaceChildren(
      `In state ${history.states[top]}, with `,
      html("code", "ahead", data.names[ahead.symbol].name),
      " ahead:",
      html("code", kind, text),
    );
    this.drawStack(top, pops);
    this.drawItems(history.states[top], ahead.symbol);
    this.drawTrees();
  }

  drawTrees() {
    const { history, step } = this;
    if (data.steps.length === 0) return;
    const top = history.tops[step];
    const handle = history.cells(top, history.action(step).pops);
    drawDiagram({
      roots: history.cells(top, MAX_STACK_TREES).reverse(),
      children: (cell) => history.children(cell),
      describe: (cell) => ({ ...data.names[history.symbols[cell]], start: history.starts[cell], end: history.ends[cell] }),
      isChosen: (cell) => handle.includes(cell),
      mustOpen: (cell) => cell === top,
    });
  }

  /** @type {(top: number, pops: number) => void} */
  drawStack(top, pops) {
    const { history } = this;
    const cells = history.cells(top, MAX_STACK_ROWS);
    const rows = cells.map((cell, depth) => {
      const { name, kind } = data.names[history.symbols[cell]];
      const text = html("span", "excerpt", caption(name, history.starts[cell], history.ends[cell], 30));
      return html("li", depth < pops ? "current" : "", html("span", "state", String(history.states[cell])), html("span", kind, name), text);
    });
    const isWhole = history.belows[cells.at(-1) ?? BOTTOM] === BOTTOM;
    byId("stack").replaceChildren(...rows, html("li", "derived", isWhole ? html("span", "state", "0") : "…"));
  }

  /** @type {(state: number, ahead: number) => void} */
  drawItems(state, ahead) {
    const action = this.history.action(this.step);
    const items = itemsOf(state).map(([rule, dot], index) => {
      const [left, ...right] = data.rules[rule];
      const isUsed = action.rule === null
        ? action.push !== null && right[dot] === ahead
        : rule === action.rule && dot === action.pops;
      return { left, right, dot, isUsed, isKernel: index < data.kernels[state].length };
    });
    // What the step uses comes straight after the kernel, and so stays in sight.
    items.sort((one, other) => Number(other.isKernel || other.isUsed) - Number(one.isKernel || one.isUsed));
    const spell = (/** @type {number[]} */ symbols) => symbols.map((symbol) => ` ${data.names[symbol].name}`).join("");
    const rows = items.slice(0, MAX_ITEMS).map(({ left, right, dot, isUsed, isKernel }) =>
      html(
        "li",
        isUsed ? "current" : isKernel ? "" : "derived",
        `${data.names[left].name}:${spell(right.slice(0, dot))} `,
        html("span", "dot", "•"),
        spell(right.slice(dot)),
      ),
    );
    if (items.length > MAX_ITEMS) rows.push(html("li", "derived", `and ${items.length - MAX_ITEMS} more`));
    byId("state").textContent = `State ${state}`;
    byId("items").replaceChildren(...rows);
    byId("items").querySelector(".current")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} step */
  makeLogRow(step) {
    const { kind, text, rule } = this.history.action(step);
    const { symbol, start, end } = this.history.lookahead(step);
    const row = html("div", step === this.step ? "row current" : "row", html("span", "number", String(step + 1)));
    if (kind === "shift") {
      row.append(html("span", kind, "shift  "), excerpt(start, end, 30) || data.names[symbol].name);
    } else if (kind === "reduce" && rule !== null) {
      const [left, ...right] = data.rules[rule].map((each) => data.names[each].name);
      row.append(html("span", kind, "reduce "), left, html("span", "derived", `: ${right.join(" ") || "%empty"}`));
    } else {
      row.append(html("span", kind, text));
    }
    row.dataset.step = String(step);
    return row;
  }
}
