// Each fighter's frags, from the recorded results.
"use strict";

Turnpost.game.score = (fact, scores) => {
  if (fact.kind === "died" && fact.scores) scores.set(fact.by, (scores.get(fact.by) ?? 0) + 1);
  if (fact.kind === "adjusted" && "frags" in fact) scores.set(fact.player, fact.frags);
};
