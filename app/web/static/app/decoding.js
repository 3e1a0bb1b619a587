// The browser decodes the app's pictures, and turns them as their EXIF says.

const MOST_PIXELS = 4096 * 3072; // a phone's usual photo; more would only fill the memory
const HAS_PAGES = /^(%PDF-|II\*\0|MM\0\*)/; // a PDF or a TIFF, of which Safari would decode the first page alone

/** A file as an ImageBitmap of at most MOST_PIXELS. Null if it is no picture that the browser can decode. */
export async function decode(file) {
  if (HAS_PAGES.test(await file.slice(0, 5).text())) return null;
  const size = await sizeOf(file);
  if (!size) return null;
  const [width, height] = size;
  const scale = Math.sqrt(MOST_PIXELS / (width * height));
  const smaller = { resizeWidth: Math.round(width * scale), resizeHeight: Math.round(height * scale) };
  return createImageBitmap(file, scale < 1 ? { ...smaller, resizeQuality: "high" } : {}).catch(() => null);
}

/** An image that is never drawn reads only its file's head. */
function sizeOf(file) {
  const image = new Image();
  return new Promise((resolve) => {
    image.onload = () => resolve([image.naturalWidth, image.naturalHeight]);
    image.onerror = () => resolve(null);
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}
