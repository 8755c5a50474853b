// Whose page this is. A private link says so, and the tab keeps that from page to page.
// Turnpost.reader.watch(listener) calls it with the reader, or with null, now and on each change.
"use strict";

Turnpost.sealedLetters = {};

Turnpost.reader = (() => {
  const { element, seals, links: game } = Turnpost;
  const [device, tab] = ["localStorage", "sessionStorage"].map(Turnpost.store);
  // All of one owner's sites may share a store, so each name holds the game's own id.
  const REMEMBERED = `turnpost-link-${game.game_id}`;
  const IN_THIS_TAB = `turnpost-reader-${game.game_id}`;
  const NOBODY = "nobody";
  const listeners = [];
  let current;
  let trouble = "";

  async function readerOf(hex) {
    if (!seals.available || !/^[0-9a-f]{64}$/.test(hex)) return null;
    const secrets = [seals.fromHex(hex)];
    const hash = await seals.hash(secrets[0]);
    const seat = game.players.find(({ links }) => links.some((link) => link.hash === hash));
    if (!seat) return null;
    const place = seat.links.findIndex((link) => link.hash === hash);
    // A link opens the one before it, and so on back to the first.
    for (const link of seat.links.slice(1, place + 1).reverse()) {
      secrets.push(await seals.unwrap(secrets.at(-1), link.old_link));
    }
    return { hex, secrets, seat, name: seat.links[place].name, isReplaced: place < seat.links.length - 1 };
  }

  async function remembered() {
    const found = await Promise.all(device.keys(REMEMBERED).map((key) => readerOf(device.get(key))));
    return found.filter(Boolean).sort((one, other) => one.name.localeCompare(other.name));
  }

  function keysOf(reader) {
    const own = reader.secrets.map(seals.toHex);
    return device.keys(REMEMBERED).filter((key) => own.includes(device.get(key)));
  }

  function button(label, action) {
    const made = Object.assign(element("button", "button quiet", label), { type: "button" });
    made.addEventListener("click", action);
    return made;
  }

  function leave() {
    hideSecret();
    become(null);
  }

  // Or Back would open the letters again for whoever has the phone next.
  function hideSecret() {
    if (document.getElementById("letters")) history.replaceState(null, "", location.pathname);
  }

  async function become(reader, why = "") {
    [current, trouble] = [reader, why];
    tab.set(IN_THIS_TAB, reader?.hex ?? NOBODY);
    // A remembered link gives way to the one that replaced it, but a standby must ask for that.
    for (const key of reader ? keysOf(reader) : []) {
      if ((await readerOf(device.get(key))).name === reader.name) device.set(key, reader.hex);
    }
    const choices = (await remembered()).map((each) => button(`I am ${each.name}`, () => become(each)));
    const line = document.getElementById("reader");
    if (reader) line.replaceChildren(element("span", "", "You are ", element("b", "", reader.name), "."), button(`Not ${reader.name}?`, leave));
    else line.replaceChildren("Who is reading?", ...choices, element("span", "aside", "Anyone else opens their own private link."));
    line.hidden = !reader && !choices.length;
    for (const listener of listeners) listener(reader, why);
  }

  // `why` tells a listener what was wrong with the link: "cut" or "unknown".
  async function open(typed) {
    // Link trackers add &utm_... to the end, and mail programs may break the line.
    const hex = typed.split("#").at(-1).replace(/\s|%20|%0[ad]/gi, "").match(/^[0-9a-f]*/i)[0].slice(0, 64).toLowerCase();
    const reader = await readerOf(hex).catch(() => null);
    if (reader && tab.set(IN_THIS_TAB, hex)) hideSecret();
    return become(reader, reader ? "" : hex.length < 64 ? "cut" : "unknown");
  }

  async function start() {
    const isLetters = Boolean(document.getElementById("letters"));
    if (isLetters && location.href.includes("#")) return open(location.href);
    if (tab.get(IN_THIS_TAB)) return become(await readerOf(tab.get(IN_THIS_TAB)));
    // A link that has lost its secret leads here too, so letters are never opened on a guess.
    const known = await remembered();
    return become(known.length === 1 && !isLetters ? known[0] : null);
  }

  Turnpost.whenReady(() => {
    start();
    window.addEventListener("hashchange", start);
    // A page that comes back with Back may have been left by someone else.
    window.addEventListener("pageshow", ({ persisted }) => persisted && start());
  });

  function load(file) {
    return new Promise((loaded, failed) => {
      if (Turnpost.sealedLetters[file]) return loaded();
      document.head.append(Object.assign(element("script"), { src: file, onload: loaded, onerror: failed }));
    }).then(() => Turnpost.sealedLetters[file]);
  }

  async function openLetter(secrets, { event, part, sealed }) {
    for (const secret of secrets) {
      try {
        return await seals.open(await seals.unwrap(secret, sealed.wrapped_key), game.game_id, event, part, sealed);
      } catch { /* It may be for another of these links. */ }
    }
    return null;
  }

  return {
    open,
    watch(listener) {
      listeners.push(listener);
      if (current !== undefined) listener(current, trouble);
    },
    // Oldest first, with null for one that would not open.
    async letters(reader) {
      const sealed = (await Promise.all(reader.seat.files.map(load))).flat();
      return Promise.all(sealed.map((letter) => openLetter(reader.secrets, letter)));
    },
    isRemembered: (reader) => keysOf(reader).length > 0,
    remember: (reader) => device.set(`${REMEMBERED}-${reader.seat.links[0].hash.slice(0, 12)}`, reader.hex),
    forget(reader) {
      const drafts = device.keys(`turnpost-draft-${game.game_id}/`).filter((key) => key.endsWith(`/${reader.name}`));
      for (const key of [...keysOf(reader), ...drafts]) device.remove(key);
      leave();
    },
  };
})();
