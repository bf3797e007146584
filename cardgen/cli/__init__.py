"""The command line: arguments in, exit status out."""


def main() -> None:
    """Nothing is imported before this runs, so that an early Ctrl-C prints no traceback."""
    try:
        from cardgen.cli.commands import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except ImportError as cause:
        from cardgen.storage.libraries import broken_library

        raise SystemExit(str(broken_library(cause.name or "that was needed next", cause))) from None
