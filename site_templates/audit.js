// Checks log.jsonl in the browser.
// A game may set Turnpost.game.audit(events, opened), to return a sentence on what else it checked.
// Turnpost.game.score(fact, scores, event) applies a fact to a Map of each player's score.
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
  const CHAIN_LENGTH = 10000;
  const device = Turnpost.store("localStorage");
  // By the address, as a GM who rewrote the log could give the game another id too.
  const LAST_SEEN = `turnpost-head-${new URL(".", location.href).pathname}`;
  let seen = device.get(LAST_SEEN);
  const show = (...children) => part("findings").replaceChildren(...children);

  async function readChain(text) {
    const events = [];
    for (const line of text.split("\n").filter((each) => each.trim())) {
      const file = JSON.parse(line).replaceAll("\r\n", "\n");
      const event = { ...JSON.parse(file), hash: await seals.hash(seals.bytes(file)) };
      const last = events.at(-1);
      if (![1, 2].includes(event.format)) throw new Fault(event, "it is in a format that this page cannot read");
      if (event.format < last?.format) throw new Fault(event, "it goes back to an older format, in which seeds are not chained");
      if (event.public.signing_key && events.some((each) => each.public.signing_key)) throw new Fault(event, "it gives a second key for receipts");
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
    const unchained = events.filter(({ type, format }) => type === "turn.run" && format === 1);
    const first = events[0].format > 1 ? 0 : unchained.reduce((last, run) => Math.max(last, run.public.turn), -1) + 2;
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
      if (coming >= first && (coming + 1 - first) % CHAIN_LENGTH && said.next_seed_hash !== said.seed) {
        throw new Fault(event, "the seed that it promises is not the next of the chain, so it may be chosen");
      }
      turns.set(event.id, coming++);
      if ((promised.get(coming) ?? said.next_seed_hash) !== said.next_seed_hash) throw new Fault(event, "it promises other dice than the voided turn did");
      promised.set(coming, said.next_seed_hash);
    }
    const bound = first > coming ? "" : ` They are bound by a chain from turn ${first}.`;
    return {
      proved: `The dice of ${counted(turns.size, "report")} are as promised, and ${counted(checked, "draw")} follow from them.${bound}`,
      unchecked: first > 0 && `that the GM did not choose ${bound ? `that chain, or the dice before turn ${first}` : "the dice"}. Only the command can show that, once the game is unsealed`,
    };
  }

  function checkScores(events) {
    let [inForce, scores] = [[], new Map()];

    function apply(event) {
      const { facts = [], replaces, player } = event.public;
      if (replaces) scores.set(player, scores.get(replaces) ?? 0).delete(replaces);
      for (const fact of facts) Turnpost.game.score(fact, scores, event);
    }

    for (const event of events) {
      inForce.push(event);
      if (event.type === "event.voided") {
        [inForce, scores] = [inForce.filter(({ id }) => id !== event.public.event), new Map()];
        inForce.forEach(apply);
      } else apply(event);
      if (event.type !== "turn.run") continue;
      if (event.public.facts?.some(({ kind }) => kind === "adjusted")) throw new Fault(event, "a turn cannot adjust a score");
      for (const [player, score] of Object.entries(event.public.scores ?? {})) {
        const expected = scores.get(player) ?? 0;
        if (score !== expected) throw new Fault(event, `it gives ${player} a score of ${score}, but the results add up to ${expected}`);
      }
    }
    return "Every score is the sum of the recorded results.";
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

  // A mail program may have broken a hash across lines.
  function hashesIn(text, events) {
    const hashes = [];
    for (const run of text.toLowerCase().match(/\b[0-9a-f]{4,}(?:[\s>]+[0-9a-f]+\b)*/g) ?? []) {
      const pieces = run.split(/[\s>]+/);
      while (pieces.length) {
        let hash = pieces.shift();
        const goesOn = (longer) => longer.length === 64 || events.some((event) => event.hash.startsWith(longer));
        while (pieces.length && goesOn(hash + pieces[0])) hash += pieces.shift();
        if (hash.length >= 16) hashes.push(hash);
      }
    }
    return hashes;
  }

  function checkKeptHash(events, kept) {
    const found = events.find((event) => event.hash.startsWith(kept));
    if (!found) throw new Fault(null, `The hash ${kept.slice(0, 12)}… that you kept is not in this chain. If it is from this game and was copied rightly, history has been rewritten`);
    return `The hash ${kept.slice(0, 12)}… is that of event ${found.number}, so nothing up to there has changed.`;
  }

  function checkLastSeen(events) {
    const found = events.find((event) => event.hash === seen);
    if (seen && !found) {
      throw new Fault(null, `History has been rewritten. When this device last looked, the head hash was ${seen}, and the log no longer holds it. Keep that hash, and ask the GM`);
    }
    return found && `Nothing has changed up to event ${found.number}, which this device saw before.`;
  }

  async function check(text, kept, receipts) {
    const events = await readChain(text);
    const lastSeen = checkLastSeen(events);
    const dice = await checkDice(events);
    const opened = await openSecrets(events);
    const proved = [
      `The chain of ${counted(events.length, "event")} is whole.`,
      lastSeen,
      dice.proved,
      opened.size ? `Every opened secret (${opened.size}) is the one that was sealed.` : "No secret has been opened yet.",
      Turnpost.game.audit?.(events, opened),
      Turnpost.game.score && checkScores(events),
      ...hashesIn(kept, events).map((hash) => checkKeptHash(events, hash)),
    ];
    const unchecked = [
      `that the results follow from the orders${Turnpost.game.score ? "" : ", or the scores from the results"}`,
      "that the site's other pages agree with the log",
      dice.unchecked,
      !lastSeen && !kept && "that history was not rewritten before now. This device will notice from here on",
      receipts.length ? Turnpost.game.uncheckedInReceipts : "that your orders were recorded. Paste a receipt to see",
    ];
    seen = events.at(-1).hash;
    device.set(LAST_SEEN, seen);
    const verdicts = await Promise.all(receipts.map((each) => Turnpost.receipts.check(each, events, opened)));
    return { proved: proved.filter(Boolean), unchecked: unchecked.filter(Boolean), verdicts };
  }

  async function logText() {
    if (fromDisk) return part("file").files[0].text();
    const response = await fetch("log.jsonl", { cache: "no-store" });
    if (!response.ok) throw new Error(response.status);
    return response.text();
  }

  async function run() {
    const kept = part("kept").value.trim();
    const receipts = Turnpost.receipts.in(part("receipts").value);
    if (kept && !hashesIn(kept, []).length) return show(notice("That is not a head hash. It is the 64 letters and digits at the foot of a report.", true));
    if (part("receipts").value.trim() && !receipts.length) return show(notice("That is no receipt. Paste the text of the GM's mail, with the lines that say BEGIN TURNPOST RECEIPT and END.", true));
    show(notice("Checking…"));
    const text = await logText().catch(() => null);
    if (text === null) return show(notice(fromDisk ? "Choose log.jsonl first." : "The log could not be fetched, so nothing was checked. Try again.", true));
    try {
      const { proved, unchecked, verdicts } = await check(text, kept, receipts);
      const list = (className, lines) => element("ul", className, ...lines.map((line) => element("li", "", line)));
      const isBelied = verdicts.some(({ verdict }) => verdict === "belied");
      show(
        element("p", `notice result${isBelied ? " bad" : ""}`, isBelied ? "Failed. The log belies a receipt." : "Passed."),
        ...verdicts.flatMap(({ verdict, text: told, warning, details }) => [
          notice(told, ["belied", "invalid"].includes(verdict)),
          warning && notice(warning, true),
          details && list("", details),
        ]).filter(Boolean),
        list("proved", proved),
        element("p", "", element("b", "", "This did not check:")),
        list("", unchecked.map((line) => `${line}.`)),
      );
    } catch (error) {
      const cause = error instanceof Fault ? error.message : "The log is damaged, and cannot be read.";
      show(element("p", "notice result bad", "Failed."), element("p", "", cause));
    }
  }

  if (!seen) device.set(LAST_SEEN, form.dataset.head);
  if (!fromDisk) part("command").textContent = `turnpost audit ${new URL(".", location.href).href}`;
  if (!seals.available) return show(notice(`The check cannot run here. ${seals.unavailable}`, true));
  part("from-disk").hidden = !fromDisk;
  form.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
});
