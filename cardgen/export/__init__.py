"""The export stage: one module for each kind of file. Each returns bytes, and none writes to the disk."""
