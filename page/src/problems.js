// The list of errors and warnings below the source.

import { counted, data } from "./data.js";
import { byId, html } from "./dom.js";

/** So many are listed at a time, since a file in the wrong language can have thousands. */
const PROBLEMS_AT_ONCE = 200;

/** @type {(source: import("./source.js").SourcePane, onPick: (start: number, end: number) => void) => void} */
export const listProblems = (source, onPick) => {
  const [list, more] = [byId("problems"), byId("more-problems")];
  const listMore = () => {
    const listed = list.childElementCount;
    for (const { kind, message, detail, start, end } of data.problems.slice(listed, listed + PROBLEMS_AT_ONCE)) {
      const button = html("button", "", html("b", kind, source.place(start)), ` ${message} `, html("span", "derived", detail));
      button.addEventListener("click", () => onPick(start, end));
      list.append(html("li", "", button));
    }
    more.hidden = list.childElementCount === data.problems.length;
    more.textContent = `${list.childElementCount.toLocaleString("en")} of ${counted(data.problems.length, "problem")} listed. Show more`;
  };
  more.addEventListener("click", () => {
    const last = list.lastElementChild;
    listMore();
    last?.nextElementSibling?.querySelector("button")?.focus();
  });
  listMore();
};
