"""The Recent list of version 0.2 opens whole.

recent-0.2.json is that version's IndexedDB, with "PHOTO" for the file and the pictures of samples/ripple-filled.jpg.
"""

import re
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from tests.web.support import SAMPLES, answer_digits
from tests.web.visitor import on_both_engines

RESTORE = """async ([text, photo]) => {
    const { uploads, parts } = JSON.parse(text.replaceAll("PHOTO", `data:image/jpeg;base64,${photo}`));
    const bytesOf = (file) => Uint8Array.from(file.startsWith("data:") ? atob(photo) : file, (c) => c.charCodeAt(0));
    const database = await new Promise((done) => (indexedDB.open("roomscan").onsuccess = (e) => done(e.target.result)));
    const writing = database.transaction(["uploads", "parts"], "readwrite");
    for (const summary of uploads) writing.objectStore("uploads").put(summary);
    for (const [key, part] of parts) {
        writing.objectStore("parts").put(key[1] === "file" ? bytesOf(part).buffer : part, key);
    }
    await new Promise((done) => (writing.oncomplete = done));
    database.close();
}"""


@on_both_engines
def test_photos_corrections_undo_hints_and_reveals_are_all_there(user):
    stored = Path(__file__).with_name("recent-0.2.json").read_text()
    user.page.evaluate(RESTORE, [stored, b64encode((SAMPLES / "ripple-filled.jpg").read_bytes()).decode()])
    user.reload()
    entries = user.page.locator("#recent-list .entry")
    expect(entries).to_contain_text(["Check", "Hint 2", "Solve · 1 correction"])

    entries.filter(has_text="Check").click()
    user.reads("2 mistakes")
    expect(user.page.get_by_text("It should be")).to_have_count(1)
    user.press("Back")
    user.choose("Solve")
    entries.filter(has_text="Hint 2").click()
    user.reads("Hint 2 · Where to look")
    user.press("Back")

    entries.filter(has_text="ripple-filled.jpg").click()
    user.reads(re.compile("^Solved"))
    expect(user.page.locator("#picture")).to_have_attribute("href", re.compile("^data:image/jpeg"))
    clue, *answered = user.drawn()
    assert clue == "2" and 0 < len(answered) < len(answer_digits("ripple")) / 2
    user.press("Undo")
    user.wait()
    assert user.drawn() == answered
    user.choose("Check")
    user.reads("1 mistake")
