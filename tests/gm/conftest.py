import pytest

from tests.mail_servers import PASSWORD, Dovecot, Smtp
from tests.post import Post, three_games


@pytest.fixture
def zine(gm):
    """Three games and eight readers. In the past, as Dovecot will not date a mail in the future."""
    gm.clock.shift(days=-200)
    return three_games(gm)


@pytest.fixture
def post(zine, remote, monkeypatch):
    monkeypatch.setenv("TURNPOST_MAIL_PASSWORD", PASSWORD)
    with Dovecot().running() as imap, Smtp().running("starttls") as smtp:
        yield Post(zine, imap, smtp)
