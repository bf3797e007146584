"""A deck file's YAML as nodes that know their places."""
