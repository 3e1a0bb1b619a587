// An upload is a file or a link, with a sheet for each page that was opened.
// A sheet is { picture, items, open, skipped, failure }: `open` is the index of its open item.

import { call, Refusal } from "../engine/api.js";
import { newItem, refresh } from "../puzzle/item.js";
import { thumbnailOf } from "../result/download.js";
import { go } from "../shell/navigation.js";
import { attempt, state, update } from "../shell/store.js";
import { loadPart, loadUpload } from "./device.js";

export const READING = "Reading the puzzle…";
export const FRONT_PAGES = 10; // of a book, searched for its first puzzle
let justRead = null; // the upload that is about to be shown

export class Upload {
  sheets = new Map();

  constructor(summary, bytes) {
    this.summary = summary; // { id, name, page, pages, job, thumbnail }, and what keeping.js adds
    this.bytes = bytes;
    this.body = new Blob([bytes]);
  }

  static async of(file, name) {
    const limit = state.about.most_bytes;
    if (file.size > limit) {
      throw new Refusal("too-large", `the file is over the limit of ${limit / 1e6} MB; send a smaller one`);
    }
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    return new Upload({ id, name, page: 1, pages: 1, prints: {} }, await file.arrayBuffer());
  }

  /** The server's answer for a page: the open one, unless `query` names another. */
  send(job, query, signal) {
    const onProgress = (share) => update({ busy: { ...state.busy, share } });
    return call("POST", job, { query: { page: this.summary.page, ...query }, body: this.body, signal, onProgress });
  }

  /** A page's sheet: from memory, from the device, or read now. */
  async sheet(page, signal, job = state.job) {
    if (!this.sheets.has(page))
      this.sheets.set(page, (await this.#load(page)) ?? (await this.#read(page, signal, job)));
    signal.throwIfAborted();
    return this.sheets.get(page);
  }

  async #load(page) {
    if (!this.summary.prints[page]) return null;
    const [sheet, picture] = await Promise.all(
      ["sheet", "picture"].map((part) => loadPart([this.summary.id, part, page])),
    );
    return sheet && { ...sheet, picture };
  }

  async #read(page, signal, job) {
    // A page without a puzzle can still be turned, or have its corners set.
    const orEmpty = (error) =>
      error.answer?.picture || error.answer?.pages > 1 ? error.answer : Promise.reject(error);
    const { pages, picture, puzzles, skipped, error } = await this.send(job, { page }, signal).catch(orEmpty);
    this.summary.pages = pages;
    return { picture, items: puzzles.map((puzzle) => newItem(puzzle, job)), open: 0, skipped, failure: error };
  }
}

/** Read a new file or text. What is open stays until that has worked. */
export async function open(file, name) {
  const read = async (signal) => {
    const upload = await Upload.of(file, name);
    const { summary } = upload;
    for (let page = 1; page <= Math.min(summary.pages, FRONT_PAGES); page++) {
      if ((await upload.sheet(page, signal)).items.length === 0) continue;
      summary.page = page;
      break;
    }
    const { picture, items } = upload.sheets.get(summary.page);
    summary.thumbnail = picture && (await thumbnailOf(items[0]?.place.crop ?? picture.src));
    summary.job = state.job;
    justRead = upload;
  };
  if ((await attempt(READING, read, () => open(file, name))) !== "done") return false;
  go({ route: "result", upload: justRead.summary.id }, { replace: state.route.name === "result" });
  return true;
}

/** Put the upload that an address names into the state, as it was left. */
export async function reopen({ upload: id }, signal) {
  const upload = [state.upload, justRead].find((one) => one?.summary.id === id) ?? (await fromDevice(id));
  const sheet = await upload.sheet(upload.summary.page, signal);
  Object.assign(state, { upload, sheet, item: sheet.items[sheet.open], job: upload.summary.job });
}

/** Let go of an upload that was deleted, so that Forward does not bring it back. */
export function release(id) {
  if (justRead?.summary.id === id) justRead = null;
  if (state.upload?.summary.id === id) Object.assign(state, { upload: null, sheet: null, item: null });
}

export async function turnTo(page) {
  const { upload } = state;
  const turn = async (signal) => {
    const sheet = await upload.sheet(page, signal);
    upload.summary.page = page;
    Object.assign(state, { sheet, item: sheet.items[sheet.open] });
  };
  if ((await attempt(READING, turn, () => turnTo(page))) === "done") refresh();
}

async function fromDevice(id) {
  const [summary, bytes] = await Promise.all([loadUpload(id), loadPart([id, "file"])]);
  if (!summary) throw new Refusal("not-found", "that puzzle is no longer kept on this device");
  return new Upload(summary, bytes);
}
