// Making and finding elements. Strings only ever become text nodes.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The number in the `data-` attribute of a node, or of the nearest element around it that has one.
 * @param {EventTarget | null} target
 * @param {string} key
 */
export function numberAt(target, key) {
  const element = target instanceof Text ? target.parentElement : target;
  const owner = element instanceof Element ? element.closest(`[data-${key}]`) : null;
  return owner ? Number(owner.getAttribute(`data-${key}`)) : undefined;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, () => void>} keys Named as in `ArrowUp`, `Shift+ArrowUp` and `Ctrl+f`.
 * @param {(event: KeyboardEvent) => boolean} applies
 */
export function onKeys(element, keys, applies = () => true) {
  element.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const hasControl = event.ctrlKey || event.metaKey;
    const act = hasControl ? keys[`Ctrl+${key}`] : (event.shiftKey && keys[`Shift+${key}`]) || keys[key];
    // The innermost element that has a use for a key takes it.
    const isTyped = !hasControl && event.target !== element && takesTyping(event.target);
    if (!act || event.altKey || event.defaultPrevented || isTyped || !applies(event)) return;
    event.preventDefault();
    act();
  });
}

/** @param {EventTarget | null} target */
function takesTyping(target) {
  return target instanceof Element && target.matches("input:read-write, select");
}
