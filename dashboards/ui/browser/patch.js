// Brings the DOM in line with a tree of [tag, attributes, children]. Strings are only ever text.

const drawn = new WeakMap();
const SVG = "http://www.w3.org/2000/svg";

// A "part" that hasn't changed comes empty, and is filled from `known`, where the others are noted.
function withParts(node, known) {
  if (typeof node === "string") return node;
  const [tag, attributes, children] = node;
  children.forEach((child, index) => (children[index] = withParts(child, known)));
  return tag === "part" ? (known[attributes.name] = children[0] ?? known[attributes.name]) : node;
}

function identity(node) {
  return typeof node === "string" ? "#text" : `${node[0]}|${node[1]["data-key"] ?? node[1]["data-id"] ?? ""}`;
}

// Inline, since a CSS mask for each icon more than doubles the time that a table takes to paint.
function iconFor(classes) {
  const make = (tag) => document.createElementNS(SVG, tag);
  const svg = make("svg");
  const path = svg.appendChild(make("path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  for (const [name, value] of Object.entries(ICONS[classes.split(" i-")[1]] ?? {})) path.setAttribute(name, value);
  return svg;
}

function create(node, changed) {
  if (typeof node === "string") {
    const text = document.createTextNode(node);
    drawn.set(text, node);
    return text;
  }
  const [tag] = node;
  const element = tag === "svg" || tag === "path" ? document.createElementNS(SVG, tag) : document.createElement(tag);
  patch(element, node, changed);
  return element;
}

// `changed(element, name, old)` hears of each attribute that is set.
function patch(element, node, changed) {
  if (typeof node === "string") {
    if (element.data !== node) element.data = node;
    return;
  }
  if (drawn.get(element) === node) return;
  const [, attributes, children] = node;
  const [, old = {}, oldChildren] = drawn.get(element) ?? [];
  drawn.set(element, node);
  for (const name in old) if (!(name in attributes)) element.removeAttribute(name);
  for (const name in attributes) {
    if (old[name] !== attributes[name]) {
      element.setAttribute(name, attributes[name]);
      changed(element, name, old[name]);
    }
  }
  if (node[0] === "i") return old.class === attributes.class || element.replaceChildren(iconFor(attributes.class));
  if (!("data-chart" in attributes)) patchChildren(element, children, changed, oldChildren);
  if (!element.isAhead?.()) showValue(element);
}

function showValue(element) {
  const value = drawn.get(element)?.[1].value;
  if (value === undefined) return;
  if (element.value !== value) element.value = value;
  element.told = element.value;
}

// Elements are kept and never moved, so that focus, scrolling and the chart survive an update.
function patchChildren(parent, children, changed, oldChildren) {
  // A browser that translates the page swaps our text for nodes of its own, which stay while they are true.
  for (let child = parent.firstChild; child; child = drawn.has(child) ? child.nextSibling : removed(child)) {
    if (drawn.has(child)) continue;
    if (oldChildren && JSON.stringify(children) === JSON.stringify(oldChildren)) return;
    oldChildren = null;
  }
  const identityOf = (element) => identity(drawn.get(element));
  let next = parent.firstChild;
  for (const child of children) {
    const wanted = identity(child);
    let match = next;
    const keyed = wanted !== "#text" && !wanted.endsWith("|");
    while (keyed && match && identityOf(match) !== wanted) match = match.nextSibling;
    if (match && identityOf(match) === wanted) {
      while (next !== match) next = removed(next);
      patch(match, child, changed);
      next = match.nextSibling;
    } else {
      parent.insertBefore(create(child, changed), next);
    }
  }
  while (next) next = removed(next);
}

function removed(element) {
  const next = element.nextSibling;
  element.remove();
  return next;
}
