"""What a zine's workflow installs, as Turnpost is on no package index."""

import json
import re
import subprocess
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from turnpost.core.errors import Refusal
from turnpost.core.text import excerpt
from turnpost.store.git import Git

_SCP_FORM = re.compile(r"(?:[\w.-]+@)?([\w.-]{2,}):(?!//)(.+)")
_PUBLIC_HOST = re.compile(r"(?:[a-z0-9-]+\.)+(?!local$)[a-z]{2,}")
_CODE = ("engine", "site_templates", "pyproject.toml")


def given_source(typed: str) -> str:
    """As the workflow can install it. Empty if it leads somewhere that GitHub cannot follow."""
    source = typed.strip()
    if not re.search(r"[/\\]|^\.$", source):
        raise Refusal(
            f'--source "{excerpt(typed)}" names a package, and on an index that would be a '
            "stranger's.",
            "Give a URL, such as git+https://github.com/OWNER/turnpost@COMMIT",
        )
    if "${{" in source or not source.isprintable():
        raise Refusal(
            "--source holds characters that a workflow would act on.", "Give a plain URL."
        )
    url = source.removeprefix("git+")
    if url.startswith("ssh://") or _SCP_FORM.fullmatch(url):
        reachable = _reachable(url)
        return f"git+{reachable}" if reachable else ""
    if re.fullmatch(r"https://(github|gitlab)\.com/[^/]+/[^/]+/?", source):
        source = f"git+{source.rstrip('/')}"
    if "://" in source or source == ".":
        return _without_credentials(source)
    return source_of_checkout(Path(source).expanduser()) or ""


def source_to_upgrade_to(typed: str | None, now: str | None) -> str:
    """`now` is what the workflow installs. A zine that holds Turnpost's own code keeps to that."""
    source = (now if now == "." else installed_source()) if typed is None else given_source(typed)
    if not source:
        what = "this copy of Turnpost" if typed is None else f'"{excerpt(typed)}"'
        raise Refusal(
            f"GitHub could not install {what}: it is only on this computer, or is not pushed, "
            "or is behind an ssh alias.",
            "Say where it is in public: turnpost upgrade --source "
            "git+https://github.com/OWNER/turnpost@COMMIT",
        )
    return source


def installed_source() -> str | None:
    """The git URL and commit that this copy came from, or those of its checkout."""
    try:
        origin = json.loads(distribution("turnpost").read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        return None
    url = origin.get("url", "")
    if commit := origin.get("vcs_info", {}).get("commit_id"):
        return pinned(url, commit)
    if "dir_info" in origin:
        return source_of_checkout(Path(url2pathname(urlsplit(url).path)))
    return None


def source_of_checkout(folder: Path) -> str | None:
    """None unless its remote has its commit, and the commit has all of its code."""
    git = Git(folder)
    try:
        remote = git.remote() if (folder / ".git").exists() else None
    except Refusal:
        return None
    if remote is None:
        return None
    pushed = git.ask("for-each-ref", "--contains", "HEAD", f"refs/remotes/{remote}/")
    if not pushed or git.ask("status", "--porcelain", "--", *_CODE):
        return None
    return pinned(
        git.run("remote", "get-url", remote).strip(), git.run("rev-parse", "HEAD").strip()
    )


def pinned(url: str, commit: str) -> str | None:
    reachable = _reachable(url)
    return f"git+{reachable}@{commit}" if reachable else None


def _reachable(url: str) -> str | None:
    """None for a folder on this computer, or a host's name that only this computer knows."""
    if short := _SCP_FORM.fullmatch(url):
        url = f"ssh://{short[1]}/{short[2].lstrip('/')}"
    parts = urlsplit(url)
    if parts.scheme == "ssh":
        # The workflow has no ssh key.
        host = _behind_alias(parts.hostname or "").removeprefix("ssh.")
        return f"https://{host}{parts.path}" if _PUBLIC_HOST.fullmatch(host) else None
    return _without_credentials(url) if parts.scheme in ("http", "https", "git") else None


def _behind_alias(host: str) -> str:
    """`ssh -G` reads the user's ssh settings, and connects to nothing."""
    try:
        settings = subprocess.run(["ssh", "-G", "--", host], capture_output=True).stdout
    except OSError:
        return host
    found = re.search(r"(?m)^hostname (\S+)", settings.decode(errors="replace"))
    return found[1] if found else host


def _without_credentials(url: str) -> str:
    return re.sub("(?<=://)(?!git@)[^/]*@", "", url)
