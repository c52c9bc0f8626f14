"""Reading a table from the files that people save."""
