// The mansion's part of the order form. It offers only what is legal as the last report stands.
"use strict";

(() => {
  const { element } = Turnpost;
  const part = (id) => document.getElementById(id);
  const option = (text, value = text) => Object.assign(element("option", "", text), { value });
  let shownFor = "";

  function exitsAfter(choices, player, route) {
    const { name, routes } = choices.victim;
    // Anyone else may order one move more, in case the Victim's coming earns them a bonus.
    if (route.length >= player.moves + (player.name === name ? 0 : 1)) return [];
    if (player.name !== name) return new Map(choices.passages).get(route.at(-1) ?? player.room);
    return route.length ? new Map(routes).get(route[0]) : routes.map(([room]) => room);
  }

  function stepFor(number, from, exits, isBonus) {
    const choice = (label, value) => {
      const input = Object.assign(element("input"), { type: "radio", name: `step-${number}`, value, checked: !value });
      return element("label", "choice", input, label);
    };
    const legend = element("legend", "", `${isBonus ? "If you gain a bonus move, go" : number ? "Then" : "Move"} from the ${from} to`);
    const step = element("fieldset", "choices", legend, choice("Stay here", ""), ...exits.map((room) => choice(room, room)));
    step.dataset.from = from;
    return step;
  }

  // Each move that is chosen brings up the next, while there are moves left.
  function routeOf(choices, player) {
    const steps = part("steps");
    const route = [];
    let kept = 0;
    for (let exits; (exits = exitsAfter(choices, player, route)).length;) {
      const from = route.at(-1) ?? player.room;
      if (steps.children[kept]?.dataset.from !== from) {
        while (steps.children[kept]) steps.children[kept].remove();
        steps.append(stepFor(kept, from, exits, kept >= player.moves));
      }
      const room = steps.children[kept++].querySelector(":checked").value;
      if (!room) break;
      route.push(room);
    }
    while (steps.children[kept]) steps.children[kept].remove();
    return route;
  }

  function setOut(form, choices, player) {
    part("steps").replaceChildren();
    part("deeds").hidden = !player;
    if (!player) return part("whereabouts").replaceChildren("Choose your name to see what you can do.");
    const role = player.name === choices.victim.name ? "You are the Victim," : "You are";
    const moves = player.moves === 1 ? "1 move" : `${player.moves} moves`;
    part("whereabouts").textContent = `${role} in the ${player.room}, with ${player.failure} Failure and ${moves} left in this Phase.`;
    part("murder").disabled = !player.attempt;
    form.elements.attempt[0].checked = true;
    Object.assign(part("claim"), { checked: false, disabled: !player.claim });
    part("cancel").checked = false;
    part("standing").hidden = !player.standing;
    const most = Math.min(player.failure + player.claim, 200);
    part("destroy").replaceChildren(option("none", ""), ...Array.from({ length: most }, (_, n) => option(`${n + 1}`)));
    const lures = player.lure ? new Map(choices.passages).get(choices.victim.room) : [];
    part("lure").replaceChildren(option("nowhere", ""), ...lures.map((room) => option(room)));
    part("luring").hidden = !player.lure;
  }

  function barToAttempt(choices, player, room, victimsRoom) {
    if (room !== victimsRoom) return `you would be in the ${room}, and the Victim in the ${victimsRoom}`;
    const seenFrom = [room, ...new Map(choices.peepholes).get(room)];
    const witness = choices.players.find((each) => each !== player && each.name !== choices.victim.name && seenFrom.includes(each.room));
    return witness && `${witness.name} can see into the ${room}`;
  }

  Turnpost.game.readForm = (form, name) => {
    const choices = Turnpost.data("choices");
    const player = choices.players.find((each) => each.name === name);
    if (name !== shownFor) setOut(form, choices, player);
    shownFor = name;
    if (!player) return { orders: [], problems: [] };
    const [lure, destroy, attempt] = [part("lure").value, part("destroy").value, form.elements.attempt.value];
    const claim = part("claim").checked;
    const route = routeOf(choices, player);
    const orders = [
      part("cancel").checked && "cancel",
      ...route.map((room) => `move ${room}`),
      lure && `lure ${lure}`,
      attempt,
      claim && "claim",
      destroy && `destroy ${destroy}`,
    ].filter(Boolean);
    const [problems, warnings] = [[], []];
    if (claim && (attempt === "attempt if able" || (player.standing && !part("cancel").checked))) {
      problems.push({ text: "A claim would bar your attempt for this Phase. Choose one of them.", beside: part("claim") });
    }
    if (Number(destroy) + (lure ? choices.lure_cost : 0) > player.failure + claim) {
      problems.push({ text: `You have too little Failure to destroy that much${lure ? " and to lure" : " without a claim"}.`, beside: part("destroy") });
    }
    if (route.length > player.moves) {
      const text = "That last move works only if the Victim enters your room before the GM has this mail. Otherwise it has no effect.";
      warnings.push({ text, beside: part("steps").lastElementChild });
    }
    const bar = attempt === "attempt" && barToAttempt(choices, player, route.at(-1) ?? player.room, lure || choices.victim.room);
    if (bar) warnings.push({ text: `As things stand, that attempt will fail: ${bar}. "When I can" waits for your chance.`, beside: part("murder") });
    return { orders: orders.length ? orders : ["pass"], problems, warnings };
  };
})();
