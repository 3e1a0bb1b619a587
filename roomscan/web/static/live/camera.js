// The camera's picture, copied onto a canvas frame by frame. The canvas is what shows, so whatever is drawn over it
// belongs to the very frame under it.

const LONG_SIDE = 1920; // pixels
const WANTED = { facingMode: "environment", width: { ideal: LONG_SIDE }, height: { ideal: (LONG_SIDE * 3) / 4 } };
const BUSY = "Another app may be using it.";
const WHY_NOT = {
  NotAllowedError: "This page was not allowed to use it; the browser's site settings can change that.",
  NotFoundError: "This device seems to have none.",
};

/** A browser offers a camera only over HTTPS and on the computer itself, so not with `serve --lan`. */
export const mayHaveCamera = Boolean(navigator.mediaDevices?.getUserMedia);

/** Call `onFrame` with each frame on `canvas` until `signal` aborts. Rejects with the reason if the camera fails. */
export async function film(video, canvas, onFrame, signal) {
  let stream = null;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: WANTED });
    if (signal.aborted) return;
    video.srcObject = stream;
    await video.play();
    await new Promise((resolve, reject) => {
      signal.addEventListener("abort", resolve);
      if (signal.aborted) resolve();
      stream.getVideoTracks()[0].onended = reject;
      const next = () => (video.requestVideoFrameCallback?.bind(video) ?? requestAnimationFrame)(show);
      const show = () => {
        if (signal.aborted) return;
        next();
        if (copy(video, canvas)) onFrame();
      };
      next();
    });
  } catch (error) {
    if (!signal.aborted) throw new Error(WHY_NOT[error.name] ?? BUSY, { cause: error });
  } finally {
    for (const track of stream?.getTracks() ?? []) track.stop();
  }
}

function copy(video, canvas) {
  if (!video.videoWidth) return false;
  const shrink = Math.min(1, LONG_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * shrink));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { willReadFrequently: false }).drawImage(video, 0, 0, width, height);
  return true;
}
