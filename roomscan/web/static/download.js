// Save a scene as a picture. It is made in the browser, so it has every correction in it.

import { html, svg } from "./dom.js";

const ENDINGS = { solve: "solved", check: "checked", hint: "hint" };
const BOARD_SIDE = 1600; // pixels along the longer side, where there is no photo
const JPEG_QUALITY = 0.92;
const KEEP_LINK = 60_000; // milliseconds that the browser gets to start saving

export async function download({ bounds, image, nodes }, { name, page }, job) {
  const photo = image && (await load(image));
  const scale = BOARD_SIDE / Math.max(bounds[2], bounds[3]);
  const { width, height } = photo || {
    width: Math.round(bounds[2] * scale),
    height: Math.round(bounds[3] * scale),
  };
  const canvas = html("canvas", { width, height });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  if (photo) pen.drawImage(photo, 0, 0);
  const drawing = svg("svg", { width, height, viewBox: bounds.join(" "), fill: "none" }, ...nodes);
  const markup = new XMLSerializer().serializeToString(drawing);
  pen.drawImage(await load(`data:image/svg+xml,${encodeURIComponent(markup)}`), 0, 0);
  const file = await new Promise((done) =>
    canvas.toBlob(done, photo ? "image/jpeg" : "image/png", JPEG_QUALITY),
  );
  const stem = name.replace(/\.\w+$/, "") + (page > 1 ? `-p${page}` : "");
  const href = URL.createObjectURL(file);
  html("a", { href, download: `${stem}.${ENDINGS[job]}.${photo ? "jpg" : "png"}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_LINK);
}

async function load(source) {
  const image = html("img", { src: source });
  await image.decode();
  return image;
}
