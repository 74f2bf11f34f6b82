// What selects a node outside the page: an XPath, and a `yaxx query` command.

import { data } from "./data.js";
import { ROOT } from "./tree.js";

/** @typedef {import("./tree.js").Tree} Tree */

/** In the full shape, the path to an item of a list has a step for each later item. */
const MAX_PATH_LENGTH = 1000;

/** The steps from the root if they are few enough, for any XPath tool. @type {(tree: Tree, node: number) => string} */
export const xpathOf = (tree, node) => {
  let path = "";
  for (let step = node; step >= ROOT; step = tree.parents[step]) {
    const { element } = tree.name(step);
    const siblings = step === ROOT ? [] : tree.children(tree.parents[step]);
    const namesakes = siblings.filter((sibling) => tree.name(sibling).element === element);
    path = `/${element}${namesakes.length > 1 ? `[${namesakes.indexOf(step) + 1}]` : ""}${path}`;
    if (path.length > MAX_PATH_LENGTH) return countingPath(tree, node);
  }
  return path;
};

/** Empty if the parse gave no tree to query. @type {(tree: Tree, node: number) => string} */
export const commandOf = (tree, node) => {
  if (!data.query) return "";
  // An element's name has no apostrophe, so these quotes are all that the shell needs.
  return `${data.query.before}'${countingPath(tree, node).replace("//yaxx:", "//")}'${data.query.after}`;
};

/** As in `(//yaxx:NUM)[3]`, which is short however deep the node lies. @type {(tree: Tree, node: number) => string} */
function countingPath(tree, node) {
  const { element } = tree.name(node);
  const namesakes = tree.named((name) => name.element === element);
  return namesakes.length > 1 ? `(//${element})[${namesakes.indexOf(node) + 1}]` : `//${element}`;
}
