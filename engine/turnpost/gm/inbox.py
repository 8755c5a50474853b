"""Mail's way in: save every new mail, sort it, and keep what was held."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from turnpost.gm.computer import Computer
from turnpost.gm.held_mail import keep_remarks
from turnpost.gm.postbag import Postbag, SortedMail
from turnpost.mail.incoming import Mail
from turnpost.mail.servers import Inbox
from turnpost.store.saved_mail import ID_LENGTH, Held, SavedMail
from turnpost.store.zine import Zine


def download(zine: Zine, inbox: Inbox, password: str) -> None:
    """Each mail is on disk before our place moves past it, so a dropped line loses nothing."""
    from turnpost.mail.imap import Place, fetch_after

    saved = SavedMail(zine)
    last = saved.place()
    for fetched in fetch_after(inbox, password, Place(*last) if last else None):
        with zine.locked():
            _keep(saved, Mail(fetched.raw), fetched.too_large)
            saved.move_place(fetched.place)


def take(zine: Zine, mails: Sequence[Mail], computer: Computer) -> list[SortedMail]:
    saved = SavedMail(zine)
    with zine.locked():
        known = [mail for mail in mails if not _keep(saved, mail)]
        results = sort_new_mail(zine, computer)
    sorted_now = {result.id for result in results}
    return [*results, *(_taken_before(m) for m in known if m.digest[:ID_LENGTH] not in sorted_now)]


def rehearse(postbag: Postbag, mails: Sequence[Mail] = ()) -> list[SortedMail]:
    """What `take` would do. It writes nothing."""
    saved = SavedMail(postbag.zine)
    new = {mail.digest[:ID_LENGTH]: mail for mail in mails}
    waiting = _waiting(saved, postbag)
    known = [
        _taken_before(new.pop(id)) for id in list(new) if saved.is_known(id) and id not in waiting
    ]
    unsaved = [(mail, None) for id, mail in new.items() if id not in waiting]
    return [*_sorted(saved, postbag, [*_mails_of(saved, waiting.values()), *unsaved]), *known]


def sort_new_mail(zine: Zine, computer: Computer) -> list[SortedMail]:
    """Stopped at any point, it sorts the same mails again, and records none twice."""
    with zine.locked():
        saved, postbag = SavedMail(zine), Postbag(zine, computer)
        waiting = _waiting(saved, postbag)
        results = _sorted(saved, postbag, _mails_of(saved, waiting.values()))
        for result in results:
            keep_remarks(saved, (receipt for _, receipt in result.sets))
        postbag.save()
        for held in (held for result in results for held in result.held):
            saved.hold(held)
        if waiting:
            saved.release(*(held.id for held in waiting.values()))
    return results


def _keep(saved: SavedMail, mail: Mail, too_large: bool = False) -> bool:
    """Whether it is new."""
    unread = Held(
        mail.digest[:ID_LENGTH],
        mail.sender,
        mail.subject,
        received=mail.received,
        too_large=too_large,
    )
    if is_new := not saved.is_known(unread.id):
        saved.keep(unread, mail.raw)
    return is_new


def _waiting(saved: SavedMail, postbag: Postbag) -> dict[str, Held]:
    """A stranger's mail gets another look once the GM has entered their address."""
    return {
        held.mail_id: held
        for held in saved.held()
        if not held.causes or (held.stranger and postbag.people.at(held.sender))
    }


def _mails_of(saved: SavedMail, waiting: Iterable[Held]) -> list[tuple[Mail, Held | None]]:
    return [(Mail(saved.raw(held.id)), held) for held in waiting]


def _sorted(
    saved: SavedMail, postbag: Postbag, mails: Sequence[tuple[Mail, Held | None]]
) -> list[SortedMail]:
    """Oldest first."""
    results = []
    for mail, waiting in sorted(
        mails, key=lambda pair: pair[0].received or datetime.max.replace(tzinfo=UTC)
    ):
        result = postbag.sort(mail, waiting)
        ids = (each for each in saved.part_ids(result.id) if not waiting or each != waiting.id)
        result.held = [replace(held, id=next(ids)) for held in result.held]
        results.append(result)
    return results


def _taken_before(mail: Mail) -> SortedMail:
    return SortedMail(
        mail.digest[:ID_LENGTH], mail.sender, mail.subject, ignored="it was taken before"
    )
