// Shows the reader's letters.
// A game may set Turnpost.game.illustrate(reply), to return an element that goes under a reply.
"use strict";

Turnpost.whenReady(() => {
  const { element, notice, seals, reader: readers } = Turnpost;
  const part = (id) => document.getElementById(id);
  const NO_READER = {
    "": "Open the private link that the GM sent you, or paste it here.",
    cut: "That link is cut off. After the # it should have 64 letters and digits. Copy all of it from the GM's mail.",
    unknown: "That link opens nothing in this game. It may be mistyped, or for another game, or so new that the site has yet to catch up. The GM can send it again.",
  };
  let current = null;

  function explain(text, bad = false) {
    part("explanation").replaceChildren(...(text ? [notice(text, bad)] : []));
  }

  function showMemory() {
    part("memory").hidden = !current;
    if (!current) return;
    part("remember").hidden = readers.isRemembered(current);
    part("forget").hidden = !readers.isRemembered(current);
    part("forget").textContent = `Forget me (${current.name}) on this device`;
  }

  function sheetOf(letter) {
    const sheet = element("article", "letter", element("h2", "", `With turn ${letter.turn}`));
    for (const reply of letter.replies || []) {
      sheet.append(element("p", "", reply.text), Turnpost.game.illustrate?.(reply) || "");
    }
    const orders = (letter.orders || []).map((order) => element("li", "", order));
    if (orders.length) sheet.append(element("p", "aside", "Your orders were:"), element("ul", "typed", ...orders));
    else sheet.append(element("p", "aside", letter.turn ? "You had no orders in this turn." : "Welcome to the game."));
    return sheet;
  }

  async function show(reader, why) {
    current = reader;
    part("letters").replaceChildren();
    part("greeting").textContent = reader ? `Letters for ${reader.name}` : "Your letters";
    part("paste").hidden = Boolean(reader);
    showMemory();
    if (!reader) return explain(NO_READER[why], Boolean(why));
    const letters = await readers.letters(reader).catch(() => null);
    if (current !== reader) return;
    if (!letters) return explain("Your letters could not be fetched. Reload the page.", true);
    part("letters").replaceChildren(...letters.filter(Boolean).reverse().map(sheetOf));
    if (reader.isReplaced) explain("The GM has replaced this link, so it opens no newer letter. Use your new one.", true);
    else if (letters.includes(null)) explain("A letter of yours would not open, so it has been changed. Tell the GM.", true);
    else explain(letters.length ? "" : "You have no letters yet. The first comes with the next report.");
  }

  if (!seals.available) return explain(`Your letters cannot be opened here. ${seals.unavailable}`, true);
  part("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    readers.open(part("link").value);
    part("link").value = "";
  });
  part("remember").addEventListener("click", () => {
    const kept = readers.remember(current);
    explain(kept ? "This device will remember your link." : "This browser will not keep anything for this site.", !kept);
    showMemory();
  });
  part("forget").addEventListener("click", () => readers.forget(current));
  readers.watch(show);
});
