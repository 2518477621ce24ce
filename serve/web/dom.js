// Building elements. Strings become text nodes, so users' text is never taken for markup.

export const byId = (id) => document.getElementById(id);

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export function svgElement(name, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

export const icon = (name) =>
  svgElement("svg", { class: "icon", "aria-hidden": true }, svgElement("use", { href: `#icon-${name}` }));

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

/** Leaves an unchanged text alone, or screen readers would say it again and a selection in it would end. */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Makes `children` the children of `parent` without moving the focused one, which would take its cursor. */
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  const focused = children.findIndex((child) => child.contains(document.activeElement));
  let next = null;
  for (let index = children.length - 1; index >= 0; next = children[index--]) {
    const child = children[index];
    const isInPlace = child.parentNode === parent && child.nextElementSibling === next;
    if (index !== focused && !isInPlace) parent.insertBefore(child, next);
  }
}

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

export function saveFile(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function showBlob(image, blob) {
  image.onload = image.onerror = () => URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(blob);
}
