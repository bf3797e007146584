"""The address that this cardgen was installed from, so that a workflow can install the same."""

from __future__ import annotations

import json
import re
import subprocess
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

#: It has no query, which may hold a secret, and nothing that YAML or a workflow would act on.
_PLAIN = re.compile(r"(git\+)?https://[\w.:-]+/[\w./~%+@-]+(#subdirectory=[\w./-]+)?", re.ASCII)


def install_address() -> str:
    """As pip takes it, without a login. It is empty if there is none that another machine could use."""

    try:
        address = _recorded()
    except (ImportError, OSError, ValueError, subprocess.SubprocessError):
        return ""
    address = re.sub(r"^git\+(?:ssh://)?git@(github\.com|gitlab\.com)[:/]", r"git+https://\1/", address)
    address = re.sub(r"://[^/]*@", "://", address, count=1)
    return address if _PLAIN.fullmatch(address) else ""


def _recorded() -> str:
    """Installers note it in `direct_url.json` (PEP 610)."""
    match origin := json.loads(metadata.distribution("cardgen").read_text("direct_url.json") or "{}"):
        case {"url": str(url), "vcs_info": {"vcs": "git", "commit_id": str(commit)}}:
            inside = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
            return f"git+{url}@{commit}{inside}"
        case {"url": str(url), "archive_info": _}:
            return url
        case {"url": str(url), "dir_info": _}:
            return _cloned_from(Path(url2pathname(urlsplit(url).path)))
    return ""


def _cloned_from(folder: Path) -> str:
    """The clone's origin, at the last commit that both have."""

    def git(*args: str) -> str:
        command = ["git", "--git-dir", str(folder / ".git"), *args]
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=10).stdout.strip()

    return f"git+{git('config', 'remote.origin.url')}@{git('merge-base', 'HEAD', 'origin/HEAD')}"
