// Pictures made in the browser. A download has every correction in it, and needs no server.

import { NO_TURN, turnedBox } from "../board/geometry.js";
import { html, svg } from "../shell/dom.js";

const ENDINGS = { solve: "solved", check: "checked", hint: "hint" };
const BOARD_SIDE = 1600; // pixels along the longer side, where there is no photo
const THUMBNAIL_SIDE = 168; // pixels: three to each of the list's
const TYPE_SIZE = 1 / 32; // of the picture's width: legible when that is a phone's
const LEADING = 1.4;
const JPEG_QUALITY = 0.92;
const KEEP_LINK = 60_000; // milliseconds that the browser gets to start saving

/** Save a scene. `words` are paragraphs to go under it. */
export async function download({ bounds, turn = NO_TURN, image, nodes }, words, { name, page }, job) {
  const photo = image && (await load(image));
  const scale = photo ? photo.width / bounds[2] : BOARD_SIDE / Math.max(bounds[2], bounds[3]);
  const shown = turnedBox(turn, bounds);
  const [width, height] = shown.slice(2).map((length) => Math.round(length * scale));
  const size = width * TYPE_SIZE;
  const font = `${size}px Helvetica, Arial, sans-serif`;
  const lines = words.flatMap((paragraph) => wrap(paragraph, font, width - 2 * size));
  const band = lines.length && Math.ceil((lines.length + 1) * size * LEADING);
  const canvas = html("canvas", { width, height: height + band });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height + band);
  Object.assign(pen, { font, fillStyle: "#000", textBaseline: "middle" });
  lines.forEach((line, index) => pen.fillText(line, size, height + (index + 1) * size * LEADING));
  if (photo) {
    pen.setTransform(...turn.map((value) => value * scale), -shown[0] * scale, -shown[1] * scale);
    pen.drawImage(photo, ...bounds);
    pen.resetTransform();
  }
  const world = svg("g", { transform: `matrix(${turn} 0 0)` }, ...nodes);
  const drawing = svg("svg", { width, height, viewBox: shown.join(" "), fill: "none" }, world);
  const markup = new XMLSerializer().serializeToString(drawing);
  pen.drawImage(await load(`data:image/svg+xml,${encodeURIComponent(markup)}`), 0, 0);
  const file = await new Promise((done) => canvas.toBlob(done, photo ? "image/jpeg" : "image/png", JPEG_QUALITY));
  const stem = name.replace(/\.\w+$/, "") + (page > 1 ? `-p${page}` : "");
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${stem}.${ENDINGS[job]}.${photo ? "jpg" : "png"}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_LINK);
}

function wrap(paragraph, font, width) {
  const pen = Object.assign(html("canvas", {}).getContext("2d"), { font });
  const [first, ...rest] = paragraph.split(" ");
  const lines = [first];
  for (const word of rest) {
    const longer = `${lines.at(-1)} ${word}`;
    if (pen.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** A small copy of a picture, both as data URLs. */
export async function thumbnailOf(source) {
  const photo = await load(source);
  const scale = THUMBNAIL_SIDE / Math.max(photo.width, photo.height);
  const canvas = html("canvas", { width: Math.ceil(photo.width * scale), height: Math.ceil(photo.height * scale) });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg");
}

/** A data URL's bytes. The page's policy lets nothing fetch one. */
export const bytesOf = (source) => Uint8Array.from(atob(source.split(",")[1]), (byte) => byte.charCodeAt(0));

/** Not by decode(), which waits while the tab is hidden behind the camera. */
export function load(source) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error("the browser cannot draw this picture"));
    html("img", { onload: ({ target }) => resolve(target), onerror, src: source });
  });
}
