"""From a phrase in a TOML file to outlines on screen."""
