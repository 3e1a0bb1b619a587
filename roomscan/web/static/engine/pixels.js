// Raw pixels, in the order that the reader takes.

/** An ImageData as `bytes` of `shape` [height, width, channels]: blue, green and red, and alpha where any is set. */
export function packPixels({ data, width, height }) {
  const channels = isOpaque(data) ? 3 : 4;
  const bytes = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; from < data.length; from += 4, to += channels) {
    bytes[to] = data[from + 2];
    bytes[to + 1] = data[from + 1];
    bytes[to + 2] = data[from];
    if (channels === 4) bytes[to + 3] = data[from + 3];
  }
  return { bytes, shape: [height, width, channels] };
}

function isOpaque(data) {
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) return false;
  return true;
}
