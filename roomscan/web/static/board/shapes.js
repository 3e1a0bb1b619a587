// The server's shapes as SVG. They come in cells, as (across, down), and bend with the page through its mesh.

import { svg } from "../shell/dom.js";

const FONT = 100; // type is set large and scaled down, since browsers round tiny font sizes
const DIGIT_HEIGHT = 0.72; // of the font size
const STAR_WAIST = 0.42; // of its radius
const flat = (point) => point;

export const pathOf = (points) => `M${points.join(" ")}`;

/** Shapes in the picture's pixels through `mesh`; without one, in cells. */
export function drawShapes(shapes, mesh) {
  const place = mesh ? (point) => throughMesh(mesh, point) : flat;
  const look = {
    "font-family": "Helvetica, Arial, sans-serif",
    "text-anchor": "middle",
    "stroke-linecap": "square",
  };
  return svg("g", look, ...shapes.map((shape) => (shape.points ? stroke(shape, place) : inked(shape, place))));
}

/** The points of a five-pointed star. */
export const starPoints = ([x, y], radius) =>
  Array.from({ length: 10 }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / 5, index % 2 ? radius * STAR_WAIST : radius];
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });

export const circlePoints = ([x, y], radius) =>
  Array.from({ length: 24 }, (_, index) => {
    const angle = (index * Math.PI) / 12;
    return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
  });

export function label(text, middle, height, place = flat) {
  const scale = height / DIGIT_HEIGHT / FONT;
  const matrix = [
    ...axes(place, middle)
      .flat()
      .map((length) => length * scale),
    ...place(middle),
  ];
  return svg("text", { transform: `matrix(${matrix})`, y: (FONT * DIGIT_HEIGHT) / 2, "font-size": FONT }, `${text}`);
}

function inked({ text, middle, height, colour }, place) {
  const halo = {
    stroke: "#fff",
    "stroke-opacity": 0.4,
    "stroke-width": FONT / 9,
    "stroke-linejoin": "round",
  };
  return svg(
    "g",
    { fill: colour, "font-weight": 700, "paint-order": "stroke", ...halo },
    label(text, middle, height, place),
  );
}

function stroke({ points, colour, width = 0, opacity = 1 }, place) {
  const cell = Math.min(...axes(place, points[0]).map((axis) => Math.hypot(...axis)));
  const paint = width ? { fill: "none", stroke: colour, "stroke-width": width * cell } : { fill: colour };
  return svg("path", { d: pathOf(points.map(place)), opacity, ...paint });
}

/** Where a step of one cell across, and one down, lead at a point. */
function axes(place, [x, y]) {
  const step = (from, to) => place(to).map((value, axis) => value - place(from)[axis]);
  return [step([x - 0.5, y], [x + 0.5, y]), step([x, y - 0.5], [x, y + 0.5])];
}

export function throughMesh(mesh, [x, y]) {
  const low = (value, count) => Math.min(Math.max(Math.floor(value), 0), count - 2);
  const mix = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
  const [r, c] = [low(y, mesh.length), low(x, mesh[0].length)];
  return mix(mix(mesh[r][c], mesh[r][c + 1], x - c), mix(mesh[r + 1][c], mesh[r + 1][c + 1], x - c), y - r);
}
