// The Body Count, from the recorded results.
"use strict";

Turnpost.game.score = (fact, scores) => {
  if (fact.kind === "arrived" && fact.rolled) scores.delete(fact.player);
  if (fact.kind === "resolved" && fact.killed) scores.set(fact.player, (scores.get(fact.player) ?? 0) + 1);
  if (fact.kind === "adjusted" && fact.what === "body_count") scores.set(fact.player, fact.new ?? 0);
};
