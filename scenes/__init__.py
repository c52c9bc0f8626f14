"""The videos: one Scene a file, with its words in the TOML file beside it."""
