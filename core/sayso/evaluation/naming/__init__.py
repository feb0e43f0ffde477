"""Who speaks in each file of a corpus, and in what role, from the names of folders and files."""
