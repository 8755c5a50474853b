"""A message of ours, ready to send. No name or title can add a header to it."""

import hashlib
import re
from datetime import datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage

from turnpost.core.text import CONTROLS, tidy
from turnpost.mail.quotes import END_OF_OURS, START_OF_OURS

_POLICY = policy.SMTP.clone(cte_type="7bit")


def compose(
    key: str, zine: str, sender: str, to: str, subject: str, text: str, now: datetime
) -> EmailMessage:
    """The same `key` gives the same Message-ID, so that a mail program can tell a repeat."""
    message = EmailMessage(_POLICY)
    if sender:
        message["From"] = Address(" ".join(re.findall(r"[\w']+", zine))[:40], addr_spec=sender)
    message["To"] = to
    # An encoded word would be decoded again, and could hold a line break.
    message["Subject"] = CONTROLS.sub("", tidy(subject)).replace("=?", "= ?")
    message["Date"] = now
    name = hashlib.sha256(key.encode()).hexdigest()[:32]
    message["Message-ID"] = f"<{name}@{sender.partition('@')[2] or 'turnpost.invalid'}>"
    # RFC 3834: no holiday reply answers this, so no loop can start.
    message["Auto-Submitted"] = "auto-generated"
    marked = f"{START_OF_OURS}\n\n{text}\n\n{END_OF_OURS}\n"
    message.set_content(CONTROLS.sub("", marked), cte="quoted-printable")
    return message
