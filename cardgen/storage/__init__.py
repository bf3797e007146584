"""Reading and writing files: the gate to a deck's folder, the cache, strangers' PDFs, output and settings."""
