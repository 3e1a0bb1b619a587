"""A person at the page."""

from playwright.sync_api import expect

from tests.web.support import SAMPLES

TO_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById("view").getScreenCTM());
    return [point.x, point.y];
}"""


class Visitor:
    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.faults = []  # script errors, and whatever the page's own policy had to block
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))

    def visit(self, url):
        self.faults.clear()
        self.page.goto(url)
        self.wait()

    def wait(self):
        expect(self.page.locator("#status")).to_have_attribute("aria-busy", "false")

    def reads(self, headline):
        expect(self.page.locator("#headline")).to_have_text(headline)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()

    def upload(self, file):
        self.page.set_input_files("#file", SAMPLES / file if isinstance(file, str) else file)

    def answer_to(self, action):
        """The first puzzle in the server's answer to what `action` does."""
        with self.page.expect_response("**/api/**") as exchange:
            action()
        self.wait()
        return exchange.value.json()["puzzles"][0]

    def on_screen(self, x, y):
        """A place on the stage: in the editor it is in cells, otherwise in the picture's pixels."""
        return self.page.evaluate(TO_SCREEN, [x, y])

    def tap(self, x, y):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.on_screen(x, y))

    def write(self, cell, digit):
        self.tap(cell[1] + 0.5, cell[0] + 0.5)
        self.press(str(digit)) if self.touch else self.page.keyboard.press(str(digit))

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()

    def drawn(self):
        """The digits that are drawn on the stage, in reading order."""
        return self.page.locator("#drawing text").all_text_contents()
