"""Turn what a person does, in the browser or in the collection's files, into changes."""
