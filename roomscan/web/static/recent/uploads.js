// An upload is a file or a link, with a sheet for each page that was opened. It is kept before it is read.
// A sheet is { picture, items, open, skipped, cautions, failure, readFor }: `open` is the index of its open item.

import { call, Refusal } from "../engine/api.js";
import { newItem, refresh } from "../puzzle/item.js";
import { thumbnailOf } from "../result/download.js";
import { amend, go, meetEngine } from "../shell/navigation.js";
import { attempt, isPassing, showProgress, state, update } from "../shell/store.js";
import { forgetUpload, listUploads, loadPart, loadUpload } from "./device.js";
import { isOvertaken, keep } from "./keeping.js";
import { migrate } from "./migration.js";

export const READING = "Reading the puzzle…";
const FRONT_PAGES = 10; // of a book, searched for its first puzzle
let justRead = null; // the upload that is about to be shown

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const isUnread = ({ prints }) => Object.keys(prints).length === 0;

function sheetOf({ picture, puzzles, skipped, cautions, error }, job) {
  const items = puzzles.map((puzzle) => newItem(puzzle, job));
  return { picture, items, open: 0, skipped, cautions, failure: error, readFor: job };
}

export class Upload {
  sheets = new Map();
  writer = newId(); // tells this tab's writes from another's
  #last = {}; // { asked, answer }: one reading of a page serves all its puzzles

  constructor(summary, bytes) {
    this.summary = summary; // { id, name, page, pages, job, thumbnail }, and what keeping.js adds
    this.loadedAt = summary.touched;
    this.bytes = bytes;
    this.body = new Blob([bytes]);
  }

  static async of(file, name) {
    const limit = state.about?.most_bytes;
    if (file.size > limit) {
      throw new Refusal("too-large", `the file is over the limit of ${limit / 1e6} MB; send a smaller one`);
    }
    const summary = { id: newId(), name, page: 1, pages: 1, job: state.job, prints: {} };
    const upload = new Upload(summary, await file.arrayBuffer());
    keep(upload);
    return upload;
  }

  /** The engine's answer for a page: the open one, unless `more` names another. */
  async send(job, more, signal) {
    const query = { page: this.summary.page, ...more };
    const asked = JSON.stringify([job, query]);
    if (asked !== this.#last.asked) {
      const answer = await call("POST", job, { query, body: this.body, signal, onProgress: showProgress });
      this.#last = { asked, answer };
    }
    return this.#last.answer;
  }

  /** A page's sheet: from memory, from the device, or read now. */
  async sheet(page, signal, job = state.job) {
    let sheet = this.sheets.get(page) ?? (await this.#load(page));
    // A full grid that Solve skipped as the publisher's answer is a puzzle to Check.
    const mayHoldMore = job === "check" && sheet?.picture && !sheet.items.length && sheet.readFor !== job;
    if (!sheet || mayHoldMore) sheet = await this.#read(page, signal, job);
    this.sheets.set(page, sheet);
    signal.throwIfAborted();
    return sheet;
  }

  /**
   * Read a new upload up to the first page with a puzzle that `isWanted`, and give that sheet, or else the first.
   * A file that can never be read is forgotten.
   */
  async readFront(signal, job = state.job, isWanted = () => true) {
    const { summary } = this;
    try {
      await meetEngine(signal);
      for (let page = 1; page <= Math.min(summary.pages, FRONT_PAGES); page++) {
        if (!(await this.sheet(page, signal, job)).items.some(isWanted)) continue;
        summary.page = page;
        break;
      }
    } catch (error) {
      if (!signal.aborted && !isPassing(error)) await forgetUpload(summary.id).catch(() => {});
      throw error;
    }
    return this.keepFront();
  }

  async keepFront() {
    const sheet = this.sheets.get(this.summary.page);
    this.summary.thumbnail = sheet.picture && (await thumbnailOf(sheet.items[0]?.place.crop ?? sheet.picture.src));
    keep(this, sheet);
    return sheet;
  }

  async #load(page) {
    if (!this.summary.prints[page]) return null;
    const [sheet, picture] = await Promise.all(
      ["sheet", "picture"].map((part) => loadPart([this.summary.id, part, page])),
    );
    return sheet && { ...migrate(sheet), picture };
  }

  async #read(page, signal, job) {
    // A page without a puzzle can still be turned, or have its corners set.
    const orEmpty = (error) =>
      error.answer?.picture || error.answer?.pages > 1 ? error.answer : Promise.reject(error);
    const answer = await this.send(job, { page }, signal).catch(orEmpty);
    this.summary.pages = answer.pages;
    return sheetOf(answer, job);
  }
}

/** Read a new file or text. What is open stays until that has worked. */
export function open(file, name) {
  let upload = null;
  return readAndShow(async () => {
    upload ??= await Upload.of(file, name);
    amend({ reading: upload.summary.id });
    return upload;
  });
}

/** Read an upload that was kept but never answered. */
export const readKept = (id) => readAndShow(() => fromDevice(id));

/** Go on with the reading that a reload cut short; only once, in case that file is what brought the tab down. */
export async function resumeReading() {
  const { reading: id } = state.address;
  if (!id) return;
  amend({ reading: undefined });
  if ((await listUploads()).some((summary) => summary.id === id && isUnread(summary))) readKept(id);
}

async function readAndShow(getUpload) {
  const read = async (signal) => {
    const upload = await getUpload();
    await upload.readFront(signal);
    upload.summary.job = state.job;
    justRead = upload;
  };
  if ((await attempt(READING, read, () => readAndShow(getUpload))) !== "done") {
    update({ recent: await listUploads() });
    return false;
  }
  go({ route: "result", upload: justRead.summary.id }, { replace: ["result", "live"].includes(state.route.name) });
  return true;
}

/** Keep a photo whose `answer` to `job` is at hand. Resolves to the id by which a result's address names it. */
export async function keepRead(file, name, answer, job) {
  const upload = await Upload.of(file, name);
  upload.sheets.set(1, sheetOf(answer, job));
  await upload.keepFront();
  justRead = upload;
  return upload.summary.id;
}

/** Put the upload that an address names into the state, as it was left. */
export async function reopen({ upload: id }, signal) {
  const held = [state.upload, justRead].find((one) => one?.summary.id === id);
  const upload = held && !(await isOvertaken(held)) ? held : await fromDevice(id);
  // From the start screen a solution is shown only if both that screen and the entry say Solve.
  const job = state.route?.name === "start" && state.job !== "solve" ? state.job : upload.summary.job;
  const sheet = await upload.sheet(upload.summary.page, signal, job);
  Object.assign(state, { upload, sheet, item: sheet.items[sheet.open], job });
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
