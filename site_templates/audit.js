// Checks log.jsonl in the browser.
// A game may set Turnpost.game.audit(events, opened), to return a sentence on what else it checked.
// `opened` maps "event id/part" to each secret that has been opened. It throws a Turnpost.Fault.
"use strict";

Turnpost.Fault = class extends Error {
  constructor(event, cause) {
    super(event ? `Event ${event.number} (${event.type}): ${cause}.` : `${cause}.`);
  }
};

Turnpost.counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

Turnpost.whenReady(() => {
  const { element, notice, seals, Fault, counted } = Turnpost;
  const part = (id) => document.getElementById(id);
  const form = part("audit");
  const fromDisk = location.protocol === "file:";
  const show = (...children) => part("findings").replaceChildren(...children);

  async function readChain(text) {
    const events = [];
    for (const line of text.split("\n").filter((each) => each.trim())) {
      const file = JSON.parse(line).replaceAll("\r\n", "\n");
      const event = { ...JSON.parse(file), hash: await seals.hash(seals.bytes(file)) };
      const last = events.at(-1);
      if (![1, 2].includes(event.format)) throw new Fault(event, "it is in a format that this page cannot read");
      if (event.number !== events.length + 1) throw new Fault(event, "an event before it is missing or out of place");
      if (event.previous !== (last ? last.hash : null)) throw new Fault(last || event, "the chain is broken, so it has been changed");
      events.push(event);
    }
    if (!events.some((event) => event.hash === form.dataset.head)) {
      throw new Fault(null, "The log does not hold this page's head hash, so its end was changed or cut. If the site was updated in the last ten minutes, reload and check again");
    }
    return events;
  }

  async function checkDice(events) {
    const promised = new Map([[0, events[0].public.next_seed_hash]]);
    const turns = new Map();
    const waiting = [];
    let coming = 0;
    let checked = 0;
    for (const event of events) {
      const said = event.public;
      if (event.type === "event.voided" && turns.has(said.event)) coming = turns.get(said.event);
      if (said.draws) waiting.push({ event, turn: coming });
      if (!said.seed) continue;
      const seed = seals.fromHex(said.seed);
      if (await seals.hash(seed) !== promised.get(coming)) throw new Fault(event, "its dice are not the ones that were promised");
      for (const due of waiting.filter(({ turn, done }) => turn === coming && !done)) {
        due.done = true;
        for (const [label, written] of Object.entries(due.event.public.draws)) {
          const [value, sides] = written.split("/").map(BigInt);
          if (await seals.draw(seed, label, sides) !== value) throw new Fault(due.event, `the draw ${label} does not follow from the dice`);
          checked++;
        }
      }
      if (event.type !== "turn.run") continue;
      turns.set(event.id, coming++);
      if ((promised.get(coming) ?? said.next_seed_hash) !== said.next_seed_hash) throw new Fault(event, "it promises other dice than the voided turn did");
      promised.set(coming, said.next_seed_hash);
    }
    return `The dice of ${counted(turns.size, "report")} are as promised, and ${counted(checked, "draw")} follow from them.`;
  }

  async function openSecrets(events) {
    const byId = new Map(events.map((event) => [event.id, event]));
    const opened = new Map();
    for (const event of events) {
      for (const { event: id, part: name, key } of event.public.opened || []) {
        try {
          opened.set(`${id}/${name}`, await seals.open(seals.fromHex(key), events[0].public.id, id, name, byId.get(id).sealed[name]));
        } catch {
          throw new Fault(event, "a secret that it opens is not the one that was sealed");
        }
      }
    }
    return opened;
  }

  function checkKeptHash(events, kept) {
    const found = events.find((event) => event.hash.startsWith(kept));
    if (!found) throw new Fault(null, "The hash that you kept is not in this chain. If it is from this game and was copied rightly, history has been rewritten");
    return `The hash that you kept is that of event ${found.number}, so nothing up to there has changed.`;
  }

  async function check(text, kept) {
    const events = await readChain(text);
    const dice = await checkDice(events);
    const opened = await openSecrets(events);
    return [
      `The chain of ${counted(events.length, "event")} is whole.`,
      dice,
      opened.size ? `Every opened secret (${opened.size}) is the one that was sealed.` : "No secret has been opened yet.",
      Turnpost.game.audit?.(events, opened),
      kept && checkKeptHash(events, kept),
    ].filter(Boolean);
  }

  async function logText() {
    if (fromDisk) return part("file").files[0].text();
    const response = await fetch("log.jsonl", { cache: "no-store" });
    if (!response.ok) throw new Error(response.status);
    return response.text();
  }

  async function run() {
    const typed = part("kept").value.replace(/\s/g, "").toLowerCase();
    const kept = typed.match(/(?:^|[^0-9a-f])([0-9a-f]{16,64})\W*$/)?.[1];
    if (typed && !kept) return show(notice("That is not a head hash. It is the 64 letters and digits at the foot of a report.", true));
    show(notice("Checking…"));
    const text = await logText().catch(() => null);
    if (text === null) return show(notice(fromDisk ? "Choose log.jsonl first." : "The log could not be fetched, so nothing was checked. Try again.", true));
    try {
      const proved = await check(text, kept);
      show(element("p", "notice result", "Passed."), element("ul", "proved", ...proved.map((line) => element("li", "", line))));
    } catch (error) {
      const cause = error instanceof Fault ? error.message : "The log is damaged, and cannot be read.";
      show(element("p", "notice result bad", "Failed."), element("p", "", cause));
    }
  }

  if (!fromDisk) part("command").textContent = `turnpost audit ${new URL(".", location.href).href}`;
  if (!seals.available) return show(notice(`The check cannot run here. ${seals.unavailable}`, true));
  part("from-disk").hidden = !fromDisk;
  form.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
});
