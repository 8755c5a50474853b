"""Real mail servers on loopback: Dovecot for IMAP, and aiosmtpd for SMTP."""

import base64
import email
import email.policy
import imaplib
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.harness import system_program

LOOPBACK = "127.0.0.1"
PASSWORD = "correct horse"
TOKEN = "ya29.token"
AUTHORITY = trustme.CA()
CERTIFICATE = AUTHORITY.issue_cert(LOOPBACK)

DOVECOT_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
listen = 127.0.0.1
protocols = imap
ssl = yes
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
disable_plaintext_auth = no
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_fsync = never
mail_location = maildir:{folder}/mail/%u
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
passdb {{
  driver = static
  mechanisms = xoauth2
  args = password=ya29.token
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


class Dovecot:
    def __init__(self):
        self.port, self.tls_port = free_port(), free_port()

    @contextmanager
    def running(self):
        import grp
        import pwd

        program = system_program("dovecot-imapd", "dovecot")
        # Dovecot will not hold mail as root, and pytest's own folders are closed to others.
        account = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        folder = Path(tempfile.mkdtemp())
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        shutil.chown(folder / "mail", account.pw_uid, account.pw_gid)
        (folder / "users").write_text(f"gm:{{PLAIN}}{PASSWORD}\n")
        CERTIFICATE.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        (folder / "conf").write_text(DOVECOT_CONFIG.format(folder=folder, **names, **vars(self)))
        process = subprocess.Popen([program, "-F", "-c", folder / "conf"])
        try:
            self._wait_for(process, folder)
            yield self
        finally:
            process.terminate()
            process.wait()
            shutil.rmtree(folder, ignore_errors=True)

    def _wait_for(self, process, folder):
        for _ in range(200):
            with suppress(OSError), self.signed_in():
                return
            assert process.poll() is None
            time.sleep(0.05)
        raise AssertionError((folder / "log").read_text())

    @contextmanager
    def signed_in(self):
        with imaplib.IMAP4(LOOPBACK, self.port, timeout=20) as client:
            client.login("gm", PASSWORD)
            yield client

    def deliver(self, raw, when, folder="INBOX"):
        with self.signed_in() as client:
            assert client.append(folder, None, when, raw)[0] == "OK"

    def unread(self):
        with self.signed_in() as client:
            client.select(readonly=True)
            return len(client.search(None, "UNSEEN")[1][0].split())

    def renumber(self):
        """As a move to a new server would: the same mail, with new UIDs and a new UIDVALIDITY."""
        with self.signed_in() as client:
            client.create("Moved")
            client.select("Orders")
            client.copy("1:*", "Moved")
            client.close()
            assert client.delete("Orders")[0] == client.rename("Moved", "Orders")[0] == "OK"


@contextmanager
def line_that_drops(port, at, times):
    """A relay to that port for one connection, which hangs up when the client sends `at` again."""

    def relay(source, target, left):
        with suppress(OSError):
            while (data := source.recv(65536)) and (left := left - data.count(at)) > 0:
                target.sendall(data)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def serve():
        with listener.accept()[0] as client, socket.create_connection((LOOPBACK, port)) as server:
            back = threading.Thread(target=relay, args=(server, client, float("inf")))
            back.start()
            relay(client, server, times)
            back.join()

    with socket.create_server((LOOPBACK, 0)) as listener:
        listener.settimeout(20)
        thread = threading.Thread(target=serve)
        thread.start()
        yield listener.getsockname()[1]
        thread.join()


class Smtp:
    def __init__(self):
        self.port = free_port()
        self.received = []
        self.hang_up_at = None
        """The number of messages after which it drops the connection, once."""
        self.answers = []
        """What it says to the next recipients, in place of 250."""

    @contextmanager
    def running(self, security):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        CERTIFICATE.configure_cert(context)
        tls = {"tls": {"ssl_context": context}, "starttls": {"tls_context": context}, "none": {}}
        controller = Controller(
            self,
            LOOPBACK,
            self.port,
            server_hostname="localhost",
            ready_timeout=20,
            authenticator=self._authenticate,
            auth_require_tls=False,
            **tls[security],
        )
        controller.start()
        try:
            yield self
        finally:
            controller.stop()

    def _authenticate(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == PASSWORD.encode(), handled=False)

    async def auth_XOAUTH2(self, server, arguments):
        given = base64.b64decode(arguments[1]).decode()
        return AuthResult(success=given == f"user=gm\1auth=Bearer {TOKEN}\1\1", handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.answers and (answer := self.answers.pop(0)):
            return answer
        if address.startswith("gone@"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.hang_up_at == len(self.received):
            self.hang_up_at = None
            server.transport.abort()
            return "421 Gone"
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        assert envelope.rcpt_tos == [message["To"]]
        self.received.append(message)
        return "250 OK"

    def to(self, player, about=""):
        address = f"{player.lower()}@players.example"
        mine = [m for m in self.received if m["To"] == address and about in m["Subject"]]
        return [message.get_content().replace("\r\n", "\n") for message in mine]
