// Serves one version of the app, whole, from the device. The build puts what this imports in front of it.
//
// A new version installs beside the old one, and waits until no page of the old one is open.

import { FILES } from "./static/app/release.js";
import { dropOtherVersions, keepShared, storedFile, storeFiles } from "./static/app/storage.js";

const PAGE = "static/index.page";
const { scope } = registration;

addEventListener("install", (event) => event.waitUntil(storeFiles(scope, FILES)));

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (!(origin + pathname).startsWith(scope)) return;
  const name = (origin + pathname).slice(scope.length).replace(/^(index\.html)?$/, PAGE);
  if (name === "share") event.respondWith(receiveShared(event.request));
  else if (Object.hasOwn(FILES, name)) event.respondWith(storedFile(scope, name, FILES[name]));
});

addEventListener("message", (event) => event.waitUntil(updateIfAlone(event.ports[0])));

async function takeOver() {
  if (!registration.installing) await dropOtherVersions(scope, FILES); // else a later one has begun to store its own
  await clients.claim();
}

async function receiveShared(request) {
  if (request.method === "POST") {
    const form = await request.formData();
    await keepShared(scope, form.get("file") || new File([form.get("text") ?? ""], "puzzle"));
  }
  return Response.redirect(scope, 303);
}

/** A page has asked for this version. Tell it whether it gets it: another page might be in the middle of a job. */
async function updateIfAlone(port) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = pages.filter(({ url }) => url.startsWith(scope)).length === 1;
  port.postMessage(isAlone);
  if (isAlone) await skipWaiting();
}
