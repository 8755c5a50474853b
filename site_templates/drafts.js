// Keeps what each player last wrote on the order form, on this device, until the turn is over.
"use strict";

Turnpost.drafts = (form) => {
  const device = Turnpost.store("localStorage");
  const ofGame = `turnpost-draft-${form.dataset.game}/`;
  const ofTurn = `${ofGame}${form.dataset.turn}/`;
  const controls = () => [...form.querySelectorAll("input, select, textarea")].filter((each) => !each.matches("#player, #written, [data-unsaved]"));
  const isTicked = (control) => ["radio", "checkbox"].includes(control.type);
  const nameOf = (control) => `${control.id || control.name || control.getAttribute("aria-label")}${isTicked(control) ? `=${control.value}` : ""}`;

  function read(key) {
    try { return JSON.parse(device.get(key)); } catch { return null; }
  }

  for (const key of device.keys(ofGame)) {
    if (parseInt(key.slice(ofGame.length), 10) < form.dataset.turn) device.remove(key);
  }

  return {
    filledIn: () => controls().filter((each) => (isTicked(each) ? each.checked : each.value)).map((each) => [nameOf(each), each.value]),

    // One control may bring up the next, so `update` is called after each.
    fillIn(entries, update) {
      for (const [name, value] of entries) {
        const control = controls().find((each) => nameOf(each) === name);
        if (!control || control.disabled) continue;
        if (isTicked(control)) control.checked = true;
        else control.value = value;
        update();
      }
    },

    // A draft that was written under a private link opens only under that link.
    load(player, isTheirLink) {
      const draft = read(ofTurn + player);
      return draft && (isTheirLink || !draft.isPrivate) ? draft.entries : null;
    },

    save(player, isPrivate, entries) {
      device.set(ofTurn + player, JSON.stringify({ isPrivate, entries, at: Date.now() }));
    },

    exists: (player) => Boolean(read(ofTurn + player)),

    lastWriter() {
      const open = device.keys(ofTurn).filter((key) => read(key) && !read(key).isPrivate);
      return open.sort((one, other) => read(other).at - read(one).at)[0]?.slice(ofTurn.length) ?? "";
    },
  };
};
