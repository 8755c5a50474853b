// Checks each closed fragment's masks, answer and wrong guesses against what was sealed.
"use strict";

Turnpost.game.audit = (events, opened) => {
  const { Fault } = Turnpost;
  const voidedBy = new Map(events.filter(({ type }) => type === "event.voided").map((e) => [e.public.event, e.number]));
  const inForceAt = (earlier, event) => earlier.number < event.number && !(voidedBy.get(earlier.id) < event.number);
  const corrections = events.filter(({ type }) => type === "fragment.corrected");
  const posedAs = new Map();
  const closed = new Set();

  // Undefined if a correction that was in force is still sealed.
  function solutionAt(event, number, clue) {
    const own = corrections.filter((e) => e.public.facts[0].fragment === number && inForceAt(e, event));
    return own.length ? opened.get(`${own.at(-1).id}/request`)?.solution : clue.solution;
  }

  function checkLot(event, fact, length) {
    const places = Array.from({ length }, (_, index) => index + 1);
    const drawn = [];
    for (let n = 1, written; (written = event.public.draws?.[`reveal/${fact.fragment}/${n}`]); n++) {
      drawn.push(...places.splice(parseInt(written, 10) - 1, 1));
    }
    if (drawn.length && Object.keys(fact.characters).some((place) => !drawn.includes(Number(place)))) {
      throw new Fault(event, `fragment ${fact.fragment} shows a position that the dice did not draw`);
    }
  }

  for (const event of events) {
    for (const fact of event.public.facts || []) {
      if (fact.kind === "presented") posedAs.set(fact.fragment, { ...fact, turn: event.public.turn });
      if (fact.kind === "solved" || fact.kind === "credited") {
        const age = (fact.turn ?? event.public.turn) - posedAs.get(fact.fragment).turn;
        if (fact.points !== Math.max(1, 11 - age)) throw new Fault(event, `it gives other points than fragment ${fact.fragment} was worth`);
      }
      const presented = posedAs.get(fact.fragment);
      if (fact.kind === "shown" && fact.by === "lot") checkLot(event, fact, presented.length);
      const clue = opened.get(`${presented?.posed}/request`);
      const fail = (cause) => { throw new Fault(event, `fragment ${fact.fragment} ${cause}`); };
      if (fact.kind === "closed" && !clue) fail("closes, but its clue is not opened");
      if (!clue) continue;
      const solution = solutionAt(event, fact.fragment, clue);
      if (fact.kind === "presented" && fact.length !== clue.characters.length) fail("is not as long as its clue");
      if (fact.kind === "shown") {
        for (const [place, character] of Object.entries(fact.characters)) {
          if (clue.characters[place - 1] !== character) fail(`shows a character at ${place} that is not in its clue`);
        }
      }
      if (fact.kind === "wrong" && solution?.keys.includes(fact.guess.replaceAll(" ", ""))) {
        fail(`has "${fact.guess}" as a wrong guess, but that was right`);
      }
      if (fact.kind === "closed") {
        const sameClue = fact.clue === clue.text && clue.characters.join("") === clue.text.replaceAll(" ", "");
        if (!sameClue || JSON.stringify(fact.answers) !== JSON.stringify(solution?.answers)) {
          fail("closes with another clue or answer than the one that was sealed");
        }
        closed.add(presented.posed);
      }
    }
  }
  if (!closed.size) return "No fragment has closed yet, so no mask can be checked.";
  return `The masks, answers and wrong guesses of ${Turnpost.counted(closed.size, "closed fragment")} match what was sealed.`;
};

Turnpost.game.score = ({ kind, player, points }, scores) => {
  const sign = { solved: 1, credited: 1, adjusted: 1, revoked: -1 }[kind];
  if (sign) scores.set(player, (scores.get(player) ?? 0) + sign * points);
};

Turnpost.game.uncheckedInReceipts = "that a guess was stored for judging as it was written. The command checks that";

Turnpost.game.belies = (order, holder, mayHaveLapsed, inForce, opened) => {
  if (order.kind !== "guess") return null;
  const solvers = new Set();
  let [solution, isClosed, isJudgedAgain] = [null, false, false];
  for (const event of inForce) {
    if (solvers.delete(event.public.replaces)) solvers.add(event.public.player);
    for (const fact of (event.public.facts ?? []).filter(({ fragment }) => fragment === order.fragment)) {
      if (fact.kind === "presented") solution = opened.get(`${fact.posed}/request`)?.solution;
      if (fact.kind === "corrected") solution = opened.get(`${event.id}/request`)?.solution;
      if (fact.kind === "solved" || fact.kind === "credited") solvers.add(fact.player);
      if (fact.kind === "revoked") solvers.delete(fact.player);
      isJudgedAgain ||= fact.kind === "corrected" || fact.kind === "revoked";
      isClosed ||= fact.kind === "closed";
    }
  }
  const isRight = isClosed && order.keys.some((key) => solution?.keys.includes(key));
  // A correction credits only the guesses that still stand, of those who are still playing.
  if (!isRight || solvers.has(holder) || (mayHaveLapsed && isJudgedAgain)) return null;
  return `its guess at fragment ${order.fragment} was right, and ${holder} has no points for it`;
};
