// Marks a chosen room's exits and watchers on the plan. Without this, its card still opens.
"use strict";

Turnpost.whenReady(() => {
  const rooms = [...document.querySelectorAll(".plan .room")];
  const cardOf = (room) => document.querySelector(room.getAttribute("href"));

  function choose(chosen) {
    const named = (list) => new Set(chosen ? [...cardOf(chosen).querySelectorAll(`${list} bdi`)].map((name) => name.textContent) : []);
    const [exits, watchers] = [named(".exits"), named(".watchers")];
    for (const room of rooms) {
      room.classList.toggle("chosen", room === chosen);
      room.classList.toggle("exit", exits.has(room.dataset.room));
      room.classList.toggle("watcher", watchers.has(room.dataset.room));
      cardOf(room).classList.toggle("chosen", room === chosen);
    }
  }

  // A floor that is wider than the page opens where the Victim is, or else the other players.
  for (const scroller of document.querySelectorAll(".floor .scroller")) {
    const piece = scroller.querySelector(".piece.victim") ?? scroller.querySelector(".piece");
    const centre = () => {
      const [own, frame] = [piece, scroller].map((each) => each.getBoundingClientRect());
      scroller.scrollLeft += own.left - frame.left - frame.width / 2;
    };
    // The order form is hidden at first, so this waits until the floor has a size.
    if (piece) new ResizeObserver(centre).observe(scroller);
  }

  for (const room of rooms) {
    room.addEventListener("click", (event) => {
      event.preventDefault();
      choose(room.classList.contains("chosen") ? null : room);
      room.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }
});
