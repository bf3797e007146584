"""The `zlib` that pixels are packed with."""

try:
    from isal import isal_zlib as zlib  # Three times as fast, but there is no build for every processor.
except ImportError:
    import zlib  # type: ignore[no-redef]

__all__ = ["zlib"]
