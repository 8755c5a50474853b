// What a log says of signed receipts, by the steps in the manual's page on the format.
// A game may set Turnpost.game.belies(order, holder, mayHaveLapsed, inForce, opened), to return how
// the game belies an order that was used.
"use strict";

Turnpost.receipts = (() => {
  const { seals } = Turnpost;
  const BLOCK = /BEGIN\W+TURNPOST\W+RECEIPT((?:(?!BEGIN\W+TURNPOST).)*?)(?:END\W+TURNPOST|$|(?=BEGIN\W+TURNPOST))/gs;
  const QUOTE_MARK_OR_TAG = /(?<!\S)[A-Z]{1,3}>|<\/?[a-zA-Z]{1,4} ?\/?>/g;
  const ENDED = ["voided", "the game ended in public before their turn was run"];
  const sorted = (value) => JSON.stringify(value, (_, each) => (each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort()) : each));
  const written = ({ kind, fragment, spelling, keys, folded, ...rest }) => [fragment, kind, ...Object.values(rest).map((each) => (each[0]?.kind ? each.map(written).join(" else ") : each))].filter(Boolean).join(" ");

  function read(block) {
    try {
      const raw = seals.fromBase64(block);
      return { signature: raw.slice(0, 64), signed: raw.slice(64), said: JSON.parse(new TextDecoder().decode(raw.slice(64))) };
    } catch {
      return null;
    }
  }

  async function isSigned({ signature, signed }, signingKey) {
    const key = await crypto.subtle.importKey("raw", seals.fromHex(signingKey), "Ed25519", false, ["verify"]);
    return crypto.subtle.verify("Ed25519", key, signature, new Uint8Array([...seals.bytes("turnpost/2/receipt/"), ...signed]));
  }

  const openOrders = (event, said) => seals.open(seals.fromHex(said.key), said.game, event.id, "orders", event.sealed.orders).catch(() => null);

  async function holdsTheSame(event, said) {
    const sent = await openOrders(event, said);
    return Boolean(sent) && await seals.hash(seals.bytes(event.sealed.orders.text)) === said.digest
      && sent.player === said.player && Date.parse(sent.received) === Date.parse(said.received) && sorted(sent.orders) === sorted(said.orders);
  }

  function faultInTheResult(said, standing, after, inForce, opened) {
    let [holder, mayHaveLapsed] = [said.player, false];
    let last = inForce.findLast((each) => each.type === "turn.run" && !after.includes(each)).public.turn;
    for (const { type, public: what } of after) {
      if (type === "player.replaced" && what.replaces === holder) holder = what.player;
      if (type === "player.dropped" && what.player === holder) mayHaveLapsed = true;
      if (type === "orders.received" && what.turn === last && last === said.turn) mayHaveLapsed = true;
      if (type === "turn.run") last = what.turn;
    }
    return standing.map((order) => Turnpost.game.belies?.(order, holder, mayHaveLapsed, inForce, opened)).find(Boolean);
  }

  async function verdictOn(said, events, opened) {
    const voids = new Map(events.filter(({ type }) => type === "event.voided").map(({ public: what }) => [what.event, what.why]));
    const inForce = events.filter(({ id }) => !voids.has(id));
    const isDue = (run) => run.type === "turn.run" && run.public.turn >= said.turn && !voids.has(run.id);
    const isOver = inForce.some(({ type, public: what }) => type === "game.finished" || (type === "turn.run" && what.winners));
    const event = events.find(({ id }) => id === said.event);
    const isOrders = event?.type === "orders.received";
    if (isOrders && !await holdsTheSame(event, said)) return ["belied", `event ${event.number} does not hold the orders that the GM signed for`];
    if (!isOrders || event.public.turn !== said.turn) {
      const withdrawal = inForce.find(({ type, public: what }) => type === "receipt.withdrawn" && what.event === said.event);
      if (withdrawal) return ["voided", `the GM withdrew it in public, in event ${withdrawal.number}. The reason: ${withdrawal.public.why}`];
      if (event) return ["belied", `event ${event.number} is not a set of orders for turn ${said.turn}`];
      const runs = events.filter(({ type }) => type === "turn.run");
      const run = runs.slice(events.some(({ type }) => type === "game.unsealed") ? 0 : said.runs).find(isDue);
      if (run) return ["belied", `turn ${run.public.turn} was run, and the log does not hold these orders`];
      if (runs.some(isDue)) return ["waiting", "by the receipt, they came after their turn's report, and the GM has yet to publish them. If they came in time, or the next report lacks them, ask the GM"];
      return isOver ? ENDED : ["waiting", "they are not in the published log yet, and their turn has not been run"];
    }
    if (voids.has(event.id)) return ["voided", `the GM voided them in public. The reason: ${voids.get(event.id)}`];
    const after = inForce.filter(({ number }) => number > event.number);
    const run = after.find(isDue);
    const left = after.find(({ type, public: what }) => (type === "player.dropped" ? what.player : what.replaces) === said.player);
    if (left && !(run?.number < left.number)) return ["voided", `${said.player} left the game in public, in event ${left.number}, before their turn`];
    if (!run) return isOver ? ENDED : ["waiting", `they are in the log as event ${event.number}, and wait for their turn`];
    const marks = await Promise.all(said.orders.map((_, place) => seals.derive(seals.fromHex(said.key), `displaced/${place}`)));
    const displaced = said.orders.filter((_, place) => run.public.displaced?.includes(seals.toHex(marks[place]).slice(0, 16)));
    const fault = faultInTheResult(said, said.orders.filter((order) => !displaced.includes(order)), after, inForce, opened);
    return fault ? ["belied", fault, displaced] : ["used", `they are in the log as event ${event.number}, and were used in turn ${run.public.turn}`, displaced];
  }

  async function check(receipt, events, opened) {
    const invalid = (why) => ({ verdict: "invalid", text: `A receipt proves nothing here, and convicts nobody: ${why}.` });
    const signingKey = events.find((event) => event.public.signing_key)?.public.signing_key;
    if (!receipt?.said) return invalid("it is damaged or cut short. Copy all of it from the GM's mail");
    if (receipt.said.game !== events[0].public.id) return invalid("it is for another game, or it has been altered");
    if (!signingKey) return invalid("this log has no key for receipts yet. Try again after the next report");
    const signed = await isSigned(receipt, signingKey).catch(() => null);
    if (signed === null) return invalid("this browser is too old to check a signature. Use a newer one, or the command below");
    if (!signed) return invalid("it is not signed with this game's key, so it has been forged or altered");
    const { said } = receipt;
    const [verdict, why, displaced = []] = await verdictOn(said, events, opened);
    const event = events.find(({ id, type }) => id === said.event && type === "orders.received");
    const press = (event && await openOrders(event, said))?.press ?? [];
    return {
      verdict,
      text: `The receipt of ${said.player} for turn ${said.turn} is ${verdict}: ${why}.`,
      warning: displaced.length > 0 && `By the log, these did not stand: ${displaced.map(written).join("; ")}. That is right only if you replaced them, or sent them ahead and they no longer held.`,
      details: [
        `Signed as received at ${new Date(said.received).toISOString().slice(0, 16).replace("T", " ")} UTC.`,
        `Orders: ${said.orders.map(written).join("; ") || "none"}`,
        ...press.map((text) => `Press: ${text}`),
        "Showing this receipt gives those orders away.",
      ],
    };
  }

  return {
    in: (text) => {
      const blocks = [...text.replace(QUOTE_MARK_OR_TAG, " ").matchAll(BLOCK)].map(([, block]) => block.replace(/[^A-Za-z0-9+/]/g, ""));
      return [...new Set(blocks)].map(read);
    },
    check,
  };
})();
