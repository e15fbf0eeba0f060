// Renews a part of the page in place, so that the focus, the caret and unsent text all last.

export const $ = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const LASTING = "[data-key], [data-part], [data-place], input[name]";
// The marker and the scripts set these.
const LOCAL_ATTRIBUTES = ["open", "style", "aria-invalid", "disabled"];

function identity(node) {
  const keyed = node.matches?.(LASTING) ? node : node.querySelector?.(LASTING);
  if (!keyed) return null;
  const { key, part, place } = keyed.dataset;
  return JSON.stringify([node.tagName, key, part, place, keyed.name]);
}

/** `html` comes only from the server's templates, which escape all that students wrote. */
export function renew(parent, html) {
  renewChildren(parent, element("template", { innerHTML: html }).content);
}

function renewChildren(parent, fresh) {
  const unused = new Set(parent.childNodes);
  let last = null;
  for (const node of [...fresh.childNodes]) {
    const name = identity(node);
    let old = last ? last.nextSibling : parent.firstChild;
    if (name) while (old && identity(old) !== name) old = old.nextSibling;
    else if (!old?.isEqualNode(node)) old = null;
    if (old && name) renewElement(old, node);
    if (!old) parent.insertBefore(node, last ? last.nextSibling : parent.firstChild);
    unused.delete((last = old ?? node));
    // An element that has changed would block the equal ones after it.
    const next = !old && !name && last.nextSibling;
    if (next && next.nodeName === node.nodeName && !identity(next) && !isLocal(next)) next.remove();
  }
  for (const node of unused) if (!isLocal(node) && !isTypedIn(node)) node.remove();
}

const isLocal = (node) => node.matches?.(".phrases");
const isTypedIn = (node) => node === document.activeElement && node.matches("textarea");

function renewElement(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (LOCAL_ATTRIBUTES.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (!("local" in old.dataset)) renewChildren(old, fresh);
}
