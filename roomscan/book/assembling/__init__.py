"""Put the pages' records and a person's changes together into a book, and list what needs a look."""
