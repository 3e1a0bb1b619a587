// Making elements. Strings become text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));

/** Each tone has a sign of its own, so that nothing is told by colour alone. */
export const SIGNS = { good: "check", warn: "alert", bad: "cross", hint: "hint" };

/** A round sign for a tone; for "busy", a spinner. */
export const badge = (tone, sign = SIGNS[tone]) =>
  html("span", { class: "badge", "data-tone": tone }, sign && icon(sign));

/** Bring the top of the panel into view. On a phone it scrolls with the page, and otherwise by itself. */
export function scrollBack() {
  byId("main").scrollTop = byId("panel").scrollTop = 0;
}

/** Set an element's text. The same text is left alone, or a screen reader would say it again. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replace a list's children, keeping the keyboard's place. A list that looks the same stays, since a finger may be
 * on it; so a handler must read the state when it runs, or its element must name what it is for.
 */
export function refill(parent, children) {
  const old = parent.children;
  if (old.length === children.length && children.every((child, index) => child.isEqualNode(old[index]))) return;
  const stops = () => [...parent.querySelectorAll("button, [tabindex]")];
  const place = stops().indexOf(document.activeElement);
  parent.replaceChildren(...children);
  stops()[place]?.focus({ preventScroll: true });
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}
