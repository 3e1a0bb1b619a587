"""Open any picture, PDF or zip of them as upright BGR pages, or say in one line why not.

Importing this loads no heavy library, so that text inputs stay quick.
"""

from vision.load.pages import Page, list_pages

__all__ = ["Page", "list_pages"]
