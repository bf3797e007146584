"""Reading and writing files: the gate to a deck's folder, the cache, downloads, output and settings."""
