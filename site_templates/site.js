// Classic scripts, as modules do not load from disk. Text only ever goes in as text.
"use strict";

const Turnpost = {
  // Each game's own script fills in what it needs of these.
  game: {},

  element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
  },

  notice(text, bad = false) {
    return Turnpost.element("p", bad ? "notice bad" : "notice", text);
  },

  data(id) {
    return JSON.parse(document.getElementById(id).textContent);
  },

  // A browser may refuse to keep anything, and the pages must still work.
  store(kind) {
    const tried = (use, otherwise) => (...given) => {
      try { return use(window[kind], ...given); } catch { return otherwise; }
    };
    return {
      get: tried((store, key) => store.getItem(key), null),
      set: tried((store, key, text) => (store.setItem(key, text), true), false),
      remove: tried((store, key) => store.removeItem(key)),
      keys: tried((store, start) => Object.keys(store).filter((key) => key.startsWith(start)), []),
    };
  },

  whenReady(start) {
    document.addEventListener("DOMContentLoaded", start);
  },
};

Turnpost.whenReady(() => {
  const format = new Intl.DateTimeFormat("en-GB", {
    weekday: "long", day: "numeric", month: "long",
    hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  for (const time of document.querySelectorAll("time.deadline")) {
    const due = new Date(time.dateTime);
    const hours = Math.floor((due - Date.now()) / 3600000);
    const left = hours < 0 ? ("sample" in time.dataset ? "This scripted sample stops here." : "It has passed.")
      : hours < 1 ? "Under an hour is left."
      : hours < 2 ? "An hour is left."
      : hours < 48 ? `${hours} hours are left.`
      : `${Math.floor(hours / 24)} days are left.`;
    const own = format.format(due);
    const same = time.textContent.includes(own.match(/\d\d:\d\d/)[0]) && time.textContent.startsWith(own.match(/\w+/)[0]);
    time.after(Turnpost.element("span", "local-time", same ? left : `Your time: ${own}. ${left}`));
  }
});
