"""A host carries requests to the lessons and replies back. Threads, locks and the memory budget belong here."""
