// Making elements. Strings become text nodes, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `/static/icons.svg#${name}` }));

/** A round sign for a tone; without an icon, a spinner. */
export const badge = (tone, sign) => html("span", { class: "badge", "data-tone": tone }, sign && icon(sign));

/** Replace a list's children, keeping the keyboard's place. An unchanged list stays, since a finger may be on it. */
export function refill(parent, children) {
  const old = parent.children;
  if (old.length === children.length && children.every((child, index) => child.isEqualNode(old[index])))
    return;
  const stops = () => [...parent.querySelectorAll("button, [tabindex]")];
  const place = stops().indexOf(document.activeElement);
  parent.replaceChildren(...children);
  parent.scrollTop = 0;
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
