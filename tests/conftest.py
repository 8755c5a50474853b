import os
import shutil
import socket

import jinja2
import pytest
from hypothesis import HealthCheck, settings

from tests.harness import CHANCE, GM, HEADLINES, git

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as many tests wait for git, a browser or a mail server."""
    return min(os.cpu_count() or 1, 8) + 1


@pytest.fixture(autouse=True, scope="session")
def templates_compiled_once():
    """Each command would compile them afresh, which is most of a small build."""
    compiled, compile = {}, jinja2.Environment.compile

    def remembered(self, source, name=None, filename=None, **more):
        if (key := (source, name, self.code_generator_class)) not in compiled:
            compiled[key] = compile(self, source, name, filename, **more)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", remembered)
        yield


def use_own_computer(monkeypatch, home):
    """No test sees the developer's keys or git settings."""
    for variable in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(variable, str(home))
    for variable in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("GIT_TEMPLATE_DIR", "")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("TURNPOST_DEBUG", "1")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.null.Keyring")
    for variable in ("KEY", "MAIL_PASSWORD", "IMAP_PASSWORD", "SMTP_PASSWORD"):
        monkeypatch.delenv(f"TURNPOST_{variable}", raising=False)
    # Waiting for the disk proves nothing here, and takes most of the time.
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(scope="session")
def dead_end():
    """A port of our own that takes no connection."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{port.getsockname()[1]}"


@pytest.fixture(autouse=True)
def own_computer(tmp_path, monkeypatch, dead_end):
    use_own_computer(monkeypatch, tmp_path / "home")
    # `status` asks whether a zine's site is live, and no test may reach beyond this computer.
    for variable, value in (("http", dead_end), ("https", dead_end), ("no", "127.0.0.1,localhost")):
        monkeypatch.setenv(f"{variable}_proxy", value)


@pytest.fixture(autouse=True)
def same_dice_in_every_run(request):
    CHANCE.seed(request.node.nodeid)


@pytest.fixture
def lose_key(tmp_path, monkeypatch):
    """Call it to move to a computer that has no key."""

    def move():
        for variable in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
            monkeypatch.setenv(variable, str(tmp_path / "another-home"))

    return move


@pytest.fixture(scope="session")
def empty_zine(tmp_path_factory):
    """A zine and its key, made once. Copying them is far quicker than git."""
    folder = tmp_path_factory.mktemp("empty")
    CHANCE.seed("the empty zine")
    with pytest.MonkeyPatch.context() as patch:
        use_own_computer(patch, folder / "home")
        gm, zone = GM(folder / "zine"), ("--timezone", "Europe/London")
        gm("init", gm.root, "--title", "The Test Post", "--email", "gm@example.org", *zone)
    return folder


@pytest.fixture
def gm(tmp_path, empty_zine):
    shutil.copytree(empty_zine, tmp_path, dirs_exist_ok=True)
    return GM(tmp_path / "zine")


@pytest.fixture
def game(gm):
    """Heron and Wren, at turn 0, with the years 1974, 1773, 1837 and 1989 to find."""
    return gm.new().start(*HEADLINES[:4])


@pytest.fixture
def remote(gm, tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "--initial-branch", "main", "remote.git")
    git(gm.root, "remote", "add", "origin", tmp_path / "remote.git")
    return tmp_path / "remote.git"
