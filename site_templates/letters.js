// Opens a player's letters with the secret after the # of their link.
// A game may set Turnpost.game.illustrate(reply), to return an element that goes under a reply.
"use strict";

Turnpost.whenReady(() => {
  const { element, notice, seals } = Turnpost;
  const part = (id) => document.getElementById(id);
  if (!part("sealed-letters")) return;
  const sealed = Turnpost.data("sealed-letters");
  // All of one owner's sites may share a store, so the name holds the game's own id.
  const storeName = `turnpost-link-${sealed.game_id}`;
  let current = null;

  function remembered() {
    try { return localStorage.getItem(storeName); } catch { return null; }
  }

  function remember(secret) {
    try {
      if (secret) localStorage.setItem(storeName, secret);
      else localStorage.removeItem(storeName);
      explain(secret ? "This device will remember your link." : "This device has forgotten your link.");
    } catch {
      explain("This browser will not keep anything for this site.", true);
    }
    showMemory();
  }

  function showMemory() {
    part("remember").hidden = !current || remembered() === current;
    part("forget").hidden = !remembered();
    part("memory").hidden = false;
  }

  function explain(text, bad = false) {
    part("explanation").replaceChildren(...(text ? [notice(text, bad)] : []));
  }

  // A link opens the one before it, and so on back to the first.
  async function linksFrom(secret, player, place) {
    const links = [secret];
    for (const link of player.links.slice(1, place + 1).reverse()) {
      links.push(await seals.unwrap(links.at(-1), link.old_link));
    }
    return links;
  }

  async function openLetter(links, { event, part: name, sealed: text }) {
    for (const link of links) {
      try {
        return await seals.open(await seals.unwrap(link, text.wrapped_key), sealed.game_id, event, name, text);
      } catch { /* It may be for another of these links. */ }
    }
    return null;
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

  async function open(typed) {
    current = null;
    part("letters").replaceChildren();
    part("greeting").textContent = "Your letters";
    part("paste").hidden = false;
    // Link trackers add &utm_... to the end, and mail programs may break the line.
    const hex = typed.split("#").at(-1).replace(/\s|%20|%0[ad]/gi, "").match(/^[0-9a-f]*/i)[0].slice(0, 64).toLowerCase();
    if (!typed.trim()) return explain("Open the private link that the GM sent you, or paste it here.");
    if (hex.length < 64) {
      return explain("That link is cut off. After the # it should have 64 letters and digits. Copy all of it from the GM's mail.", true);
    }
    const secret = seals.fromHex(hex);
    const hash = await seals.hash(secret);
    const player = sealed.players.find(({ links }) => links.some((link) => link.hash === hash));
    if (!player) {
      return explain("That link opens nothing in this game. It may be mistyped, or for another game, or so new that the site has yet to catch up. The GM can send it again.", true);
    }
    const place = player.links.findIndex((link) => link.hash === hash);
    const links = await linksFrom(secret, player, place);
    const letters = await Promise.all(player.letters.map((letter) => openLetter(links, letter)));
    current = hex;
    if (links.slice(1).some((older) => seals.toHex(older) === remembered())) remember(hex);
    part("paste").hidden = true;
    part("greeting").textContent = `Letters for ${player.links[place].name}`;
    part("letters").replaceChildren(...letters.filter(Boolean).reverse().map(sheetOf));
    if (place < player.links.length - 1) explain("The GM has replaced this link, so it opens no newer letter. Use your new one.", true);
    else if (letters.includes(null)) explain("A letter of yours would not open, so it has been changed. Tell the GM.", true);
    else explain(letters.length ? "" : "You have no letters yet. The first comes with the next report.");
  }

  const show = (typed) => open(typed).catch(() => explain("This page is damaged. Tell the GM.", true)).then(showMemory);
  const start = () => show(location.hash.slice(1) || remembered() || "");

  if (!seals.available) return explain(`Your letters cannot be opened here. ${seals.unavailable}`, true);
  part("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    show(part("link").value);
  });
  part("remember").addEventListener("click", () => remember(current));
  part("forget").addEventListener("click", () => remember(null));
  window.addEventListener("hashchange", start);
  start();
});
