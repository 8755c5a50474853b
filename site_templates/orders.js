// The part of the order form that every game shares.
// A game sets Turnpost.game.readForm(form, player), which is called after every change. It returns
// {orders, problems, warnings}: its orders in standard form, why they cannot be sent yet, and what
// may go wrong with them. Each message is {text, beside}, where `beside` is its control.
// It may also set Turnpost.game.showLetters(form, letters), for a reader whose link is known.
"use strict";

Turnpost.whenReady(() => {
  const form = document.getElementById("order-form");
  if (!form) return;
  const part = (id) => document.getElementById(id);
  // Some mail programs fail on a longer link.
  const LONGEST_MAILTO = 1600;
  const linesOf = (text) => text.split(/[\r\n\u0085\u2028\u2029]/).map((line) => line.trim()).filter(Boolean);
  const readForm = Turnpost.game.readForm || (() => ({ orders: linesOf(part("typed").value), problems: [] }));

  const drafts = Turnpost.drafts(form);
  const names = [...part("player").options].map(({ value }) => value);
  let reader = null;
  let writer = "";

  function messageFor(said, bad) {
    const { text = said, beside } = said;
    const place = beside?.closest("li, .pair, .field, fieldset");
    const message = Turnpost.element("p", `notice problem${bad ? " bad" : ""}`, text);
    if (place?.matches("li, fieldset")) place.append(message);
    else place?.after(message);
    return Turnpost.notice(text, bad);
  }

  function update() {
    for (const message of form.querySelectorAll(".problem")) message.remove();
    const player = part("player").value;
    const { orders, problems, warnings = [] } = readForm(form, player);
    const own = [...orders, ...linesOf(part("press").value).map((line) => `press: ${line}`)];
    if (!player) problems.unshift({ text: "Choose your name before you send this.", beside: own.length ? part("player") : null });
    else if (!own.length) warnings.push("With no orders, this mail withdraws any that you sent for this turn.");
    const ready = problems.length === 0;
    // The name lets the GM paste the text in as it is, or take it from another address.
    const lines = [`${player}:`, "replace my earlier orders", ...own];
    const body = encodeURIComponent(lines.join("\r\n").toWellFormed?.() ?? lines.join("\r\n"));
    const link = `mailto:${form.dataset.email}?subject=${encodeURIComponent(form.dataset.subject)}&body=${body}`;
    const notices = [...problems.map((each) => messageFor(each, true)), ...warnings.map((each) => messageFor(each, false))];
    if (ready && link.length > LONGEST_MAILTO) {
      notices.push(Turnpost.notice("That is too long for a link. Copy it into a mail yourself."));
    }
    part("written").value = ready ? lines.join("\n") : "";
    part("written").rows = Math.max(4, lines.reduce((rows, line) => rows + Math.ceil(line.length / 24), 0));
    part("problems").replaceChildren(...notices);
    part("mail").href = link;
    part("mail").hidden = !ready || link.length > LONGEST_MAILTO;
    part("copy").disabled = !ready;
    part("copy").textContent = "Copy";
  }

  part("copy").addEventListener("click", async () => {
    part("written").select();
    try {
      await navigator.clipboard.writeText(part("written").value);
      part("copy").textContent = "Copied";
    } catch {
      part("copy").textContent = "Selected: now copy it";
    }
  });
  function changeWriter(player) {
    // What was filled in before any name was chosen is theirs.
    const isAnothers = reader && reader.name !== player;
    const entries = (isAnothers ? null : drafts.load(player, Boolean(reader))) ?? (writer ? [] : drafts.filledIn());
    form.reset();
    for (const hidden of form.querySelectorAll("input[type=hidden]")) hidden.value = "";
    part("player").value = writer = player;
    update();
    drafts.fillIn(entries, update);
    showLetters();
  }

  async function showLetters() {
    const own = reader?.name === writer ? reader : null;
    Turnpost.game.showLetters?.(form, []);
    const letters = own ? await Turnpost.reader.letters(own).catch(() => []) : [];
    if (own && own === reader && own.name === writer) Turnpost.game.showLetters?.(form, letters.filter(Boolean));
  }

  form.addEventListener("input", ({ target }) => {
    if (target === part("player")) changeWriter(target.value);
    else update();
    // Choosing a name writes nothing, so it must not wipe a draft that is hidden from this reader.
    if (writer && (target !== part("player") || !drafts.exists(writer))) drafts.save(writer, reader?.name === writer, drafts.filledIn());
  });
  form.addEventListener("submit", (event) => event.preventDefault());

  function begin(known) {
    // After "Not Heron?", nothing of Heron's stays on the form.
    const player = known ? known.name : reader ? "" : drafts.lastWriter();
    reader = known;
    changeWriter(names.includes(player) ? player : "");
    form.hidden = false;
  }

  if (Turnpost.reader) Turnpost.reader.watch(begin);
  else begin(null);
});
