// Brings the DOM in line with a tree of [tag, attributes, children]. Strings are only ever text.

const drawn = new WeakMap();

// A "part" that hasn't changed comes empty, and is filled from `known`. All parts are noted in `seen`.
function withParts(node, known, seen) {
  if (typeof node === "string") return node;
  const [tag, attributes, children] = node;
  if (tag === "part") return (seen[attributes.name] = children[0] ?? known[attributes.name]);
  children.forEach((child, index) => (children[index] = withParts(child, known, seen)));
  return node;
}

function identity(node) {
  return typeof node === "string" ? "#text" : `${node[0]}|${node[1]["data-key"] ?? node[1]["data-id"] ?? ""}`;
}

// Inline, since a CSS mask for each icon more than doubles the time that a table takes to paint.
function iconFor(classes) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  const path = svg.appendChild(make("path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  for (const [name, value] of Object.entries(ICONS[classes.split(" i-")[1]] ?? {})) path.setAttribute(name, value);
  return svg;
}

function create(node, changed) {
  if (typeof node === "string") return document.createTextNode(node);
  const element = document.createElement(node[0]);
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
  const old = drawn.get(element)?.[1] ?? {};
  drawn.set(element, node);
  for (const name in old) if (!(name in attributes)) element.removeAttribute(name);
  for (const name in attributes) {
    if (old[name] !== attributes[name]) {
      element.setAttribute(name, attributes[name]);
      changed(element, name, old[name]);
    }
  }
  if (node[0] === "i") return old.class === attributes.class || element.replaceChildren(iconFor(attributes.class));
  if (!("data-chart" in attributes)) patchChildren(element, children, changed);
  // What someone is typing is ahead of what the server has heard.
  if (!element.typing) showValue(element);
}

function showValue(element) {
  const value = drawn.get(element)?.[1].value;
  if (value !== undefined && element.value !== value) element.value = value;
}

// Elements are kept and never moved, so that focus, scrolling and the chart survive an update.
function patchChildren(parent, children, changed) {
  const identityOf = (element) => (drawn.has(element) ? identity(drawn.get(element)) : "#text");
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
