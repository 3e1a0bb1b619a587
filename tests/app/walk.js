// Uses the app in a frame as a person would, and reports each step to the address after the #.
// It needs no driver, of which Debian has none for Firefox.

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument?.querySelector(selector);
const text = (selector) => find(selector)?.textContent ?? "";
const report = (step, value) =>
  fetch(`${location.hash.slice(1)}?${new URLSearchParams({ [step]: value })}`, { mode: "no-cors" });

async function until(isSo) {
  while (!(await isSo())) {
    if (text("#alert-message")) throw new Error(text("#alert-message"));
    if (/try again|only online|cannot run/i.test(text("#device"))) throw new Error(text("#device"));
    await new Promise((done) => setTimeout(done, 100));
  }
}

async function visit() {
  await new Promise((loaded) => Object.assign(frame, { onload: loaded, src: `./?${Math.random()}` }));
  await until(() => text("#device").includes("Works offline"));
}

async function give(job, file) {
  find(`#jobs [value=${job}]`).click();
  const transfer = new DataTransfer();
  transfer.items.add(file);
  Object.assign(find("#file"), { files: transfer.files }).dispatchEvent(new Event("change"));
  await until(() => find("body").dataset.screen === "result" && find("#status").ariaBusy === "false");
  const drawn = Array.from(frame.contentDocument.querySelectorAll("#drawing text"), (one) => one.textContent);
  const { width, height } = find("#picture").getBBox();
  await report(job, JSON.stringify({ headline: text("#headline"), hint: text("#hint-words"), drawn, width, height }));
  find("#back").click();
  await until(() => find("body").dataset.screen === "start" && find("#status").ariaBusy === "false");
}

try {
  const load = async (job) => [job, new File([await (await fetch(`${job}.jpg`)).arrayBuffer()], `${job}.jpg`)];
  const jobs = await Promise.all(["solve", "hint", "check"].map(load));
  await visit();
  await report("installed", "");
  await until(() => fetch("walk.js", { cache: "no-store" }).then(() => false, Boolean)); // the host has gone
  await visit();
  for (const [job, file] of jobs) await give(job, file);
  await report("end", "done");
} catch (error) {
  await report("end", `${error} ${error.stack}`);
}
