"""The installable app: the page, with our own Python in a Web Worker as its engine. `build` writes its files."""
