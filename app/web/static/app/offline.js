// Put the app on the device, and watch for a new version.

import { Refusal } from "../engine/refusal.js";
import { progress, report } from "./progress.js";
import { FILES } from "./release.js";
import { dropOtherVersions, storeFiles } from "./storage.js";

export const SCOPE = new URL("../../", import.meta.url).href;
const BROKEN = "the app could not be downloaded; check the connection and try again";
const FULL = "this device's storage is full; free 60 MB and open the app again";
const NO_STORAGE = "this browser keeps no apps here; use an https address, in a window that is not private";

/** Resolves once the engine's files can be loaded: from the device, or where that keeps none, from the host. */
export async function install() {
  if (progress.offline) return;
  if (!navigator.serviceWorker || !globalThis.caches) return report({ offline: NO_STORAGE });
  try {
    await storeFiles(SCOPE, FILES, (downloaded) => report({ downloaded }));
    await startServiceWorker();
    report({ offline: true });
    navigator.storage?.persist?.();
  } catch (error) {
    const isOfStorage = error instanceof DOMException && !["AbortError", "NetworkError"].includes(error.name);
    if (!isOfStorage) throw new Refusal("download", BROKEN);
    const isFull = error.name === "QuotaExceededError";
    // A part of the app is of no use, and Recent needs the room.
    if (isFull && !(await navigator.serviceWorker.getRegistration(SCOPE))) await dropOtherVersions(SCOPE, {});
    report({ offline: isFull ? FULL : NO_STORAGE });
  } finally {
    report({ downloaded: null });
  }
}

/** Change to the new version and load it. False if the app is open in another tab too. */
export async function update() {
  const { port1, port2 } = new MessageChannel();
  const worker = progress.update;
  worker.postMessage("update", [port2]);
  if (!(await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))))) return false;
  await reaches(worker, "activated");
  location.reload();
  return true;
}

async function startServiceWorker() {
  const { serviceWorker } = navigator;
  const known = await serviceWorker.getRegistration(SCOPE);
  const isInstalled = known?.scope === SCOPE && known.active;
  const registration = isInstalled ? known : await serviceWorker.register(`${SCOPE}service-worker.js`);
  const first = registration.active ?? registration.waiting ?? registration.installing;
  if (!(await reaches(first, "activated"))) throw new TypeError("the service worker was not installed");
  watchForUpdate(registration);
}

function watchForUpdate(registration) {
  const offer = async (worker) => worker && (await reaches(worker, "installed")) && report({ update: worker });
  registration.onupdatefound = () => offer(registration.installing);
  offer(registration.installing ?? registration.waiting);
  const look = () => document.hidden || registration.update().catch(() => {}); // without a host, this version stays
  document.addEventListener("visibilitychange", look); // an installed app may never be loaded again
  look();
}

/** Whether a service worker comes to a state, or is given up first. */
async function reaches(worker, state) {
  while (![state, "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return worker.state === state;
}
