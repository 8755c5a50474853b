"""The one table of aliases: where each name of release 1 is to be found now."""

MOVED: dict[str, list[str]] = {
    "audit.allowance": ["audit.resource_limits"],
    "cli.looking": ["cli.reports", "cli.status"],
    "core.deciding": ["decisions.adjudicate"],
    "core.dossier": ["projections.sealed_state"],
    "core.draft": ["core.outcome"],
    "core.folding": ["projections.table"],
    "core.history": ["projections.history"],
    "core.in_tray": ["projections.orders_on_file"],
    "core.reading": ["readers.orders", "readers.lines", "readers.readings"],
    "core.redeciding": ["decisions.verify"],
    "core.rules": ["core.orders", "core.outcome", "core.optional_rules"],
    "core.telling": ["projections.story", "core.times"],
    "core.timing": ["decisions.timing"],
    "games.frag.adjusting": ["games.frag.fighters"],
    "games.frag.fight": ["games.frag.state"],
    "games.frag.go": ["games.frag.state"],
    "games.frag.harm": ["games.frag.shooting"],
    "games.frag.joining": ["games.frag.fighters"],
    "games.frag.paths": ["games.frag.grid"],
    "games.frag.rounds": ["games.frag.turn"],
    "games.fragments.board": ["games.fragments.state"],
    "games.fragments.characters": ["games.fragments.names"],
    "games.fragments.guesses": ["games.fragments.orders"],
    "games.fragments.judging": ["games.fragments.names"],
    "games.fragments.samples": ["games.fragments.sample"],
    "games.fragments.sitting": ["games.fragments.sealed"],
    "games.fragments.tiles": ["games.fragments.view"],
    "games.fragments.years": ["games.fragments.numbers"],
    "games.mansion.house": ["games.mansion.state"],
    "games.mansion.room_names": ["games.mansion.plan"],
    "gm.acknowledging": ["gm.mistakes"],
    "gm.addresses": [],
    "gm.carrying": ["gm.repair"],
    "gm.desk": ["gm.loaded_game"],
    "gm.mail": [],
    "gm.mail.delivering": ["gm.sending"],
    "gm.mail.entering": [],
    "gm.mail.fetching": ["gm.inbox"],
    "gm.mail.mailroom": ["store.saved_mail"],
    "gm.mail.outgoing": ["gm.outbox"],
    "gm.mail.settling": ["gm.held_mail"],
    "gm.orders": ["gm.order_files"],
    "gm.publishing": ["gm.publish"],
    "gm.repairing": ["gm.repair"],
    "gm.settings": [],
    "gm.zines": ["gm.workflow"],
    "post": [],
    "post.dates": ["readers.dates"],
    "post.grids": ["readers.spreadsheets"],
    "post.mail": [],
    "post.mail.bodies": ["mail.incoming"],
    "post.mail.composing": ["mail.outgoing"],
    "post.mail.html_text": ["mail.html_text"],
    "post.mail.imap": ["mail.imap"],
    "post.mail.messages": ["mail.incoming"],
    "post.mail.quotes": ["mail.quotes"],
    "post.mail.settings": ["mail.servers"],
    "post.mail.smtp": ["mail.smtp"],
    "post.sections": ["readers.sections"],
    "post.sheets": ["readers.spreadsheets"],
    "post.text_files": ["readers.text_files"],
    "store.settings": ["store.zine_toml"],
}
"""Each old module, with the modules that now hold its names."""

RENAMED = {
    "audit.allowance:allowance": "audit.resource_limits:within_limits",
    "core.dossier:Dossier": "projections.sealed_state:SealedState",
    "core.in_tray:InTray": "projections.orders_on_file:OrdersOnFile",
    "games.fragments.sitting:Sitting": "games.fragments.sealed:TurnDraft",
    "gm.desk:Desk": "gm.loaded_game:LoadedGame",
    "gm.desk:at_desk": "gm.loaded_game:loaded",
    "gm.mail.mailroom:Mailroom": "store.saved_mail:SavedMail",
    "gm.mail.outgoing:PostBag": "gm.outbox:Outbox",
    "gm.mail.outgoing:post_bags": "gm.outbox:outboxes",
    "gm.mail.settling:in_words": "cli.review:held_in_words",
    "gm.settings:read_settings": "readers.text_files:typed_settings",
    "cli.shared:last_event": "app.game:last_event",
}

ADAPTED = {
    "cli.shared": "desk_for history_of new_reminders this_zine",
    "gm.desk": "now random_id",
    "gm.keys": "find_game_key find_key fresh_key is_backed_up key_file key_from_environment "
    "load_key mark_backed_up store_key",
    "gm.addresses": "AddressBook Addresses",
    "gm.mail.entering": "enter_mail recorded_before",
    "gm.mail.fetching": "sort_the_post",
    "gm.mail.settling": "held_warning",
    "post.sections": "sections_of",
    "gm.repairing": "repair",
    "gm.status": "if_finished status_of",
    "gm.zines": "steps_left",
}
"""Names whose successors take or return something else. adapters.py has their old forms."""

FIRST_PARAMETERS = {
    "game": (
        "desk",
        "app.game gm.actions gm.games gm.held_mail gm.order_files gm.mistakes "
        "gm.orders gm.outbox gm.players gm.repair gm.turns",
    ),
    "sealed_state": ("dossier", "decisions.adjudicate decisions.verify projections.orders_on_file"),
    "draft": (
        "sitting",
        "games.fragments.judging games.fragments.replies games.fragments.reveals "
        "games.fragments.turn",
    ),
}
"""What a first parameter used to be called, and the modules in which that name is still taken."""

ATTRIBUTES = {"gm.loaded_game:LoadedGame": {"game": "name", "dossier": "sealed_state"}}
