// Frag's part of the order form: tap a square to move, and a fighter to shoot.
"use strict";

Turnpost.game.readForm = (() => {
  const { element } = Turnpost;
  const part = (id) => document.getElementById(id);
  // The plan is kept in a hidden field, so that a draft holds it.
  const plan = () => JSON.parse(part("planned").value || "[]");
  const fighter = (name) => choices.fighters.find((each) => each.name === name);
  const MOST_CHOICES = 5;
  let choices = null;
  let own = null;
  let remark = null;

  function change(edit, refusal = null) {
    const orders = plan();
    edit(orders);
    part("planned").value = JSON.stringify(orders);
    remark = refusal;
    part("order-form").dispatchEvent(new Event("input"));
  }

  const add = (order) => change((orders) => orders.push(order));
  const refuse = (text, beside) => change(() => {}, { text, beside });

  function moveTo(x, y, beside) {
    if ((choices.rows[y]?.[x] ?? "#") === "#") refuse("That is a wall, or outside the arena.", beside);
    else add({ text: `move ${x},${y}`, square: [x, y] });
  }

  function tap(event) {
    if (!own) return refuse("Choose your name first.");
    const onArena = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM().inverse());
    const [x, y] = [onArena.x, onArena.y].map((place) => Math.floor(place / choices.cell));
    const there = choices.fighters.find(({ at }) => at?.[0] === x && at?.[1] === y);
    if (there && there !== own) add({ text: `shoot ${there.name}`, target: there.name });
    else moveTo(x, y);
  }

  function otherOrders() {
    const others = choices.fighters.filter((each) => each !== own);
    const controls = own.hand.filter((card) => card === "controls").length;
    return [
      { text: "shoot nearest" },
      ...others.map(({ name }) => ({ text: `shoot ${name}`, target: name })),
      ...["nearest", ...others.map(({ name }) => name)].map((name) => ({ text: `move toward ${name}` })),
      ...(controls > own.kept ? [{ text: "play controls" }] : []),
      ...(controls ? others.map(({ name }) => ({ text: `play controls on ${name}` })) : []),
      ...(own.hand.includes("friendly-fire") ? [{ text: "play friendly-fire" }] : []),
      ...[...new Set(own.hand)].map((card) => ({ text: `discard ${card}` })),
    ];
  }

  function setOut() {
    choices = Turnpost.data("choices");
    document.querySelector(".arena").addEventListener("click", tap);
    part("add-other").addEventListener("click", () => add(otherOrders()[part("other").selectedIndex]));
    part("add-move").addEventListener("click", () => {
      const typed = part("square").value.match(/^\D*(\d+)[, ]+(\d+)\D*$/);
      if (typed) moveTo(Number(typed[1]), Number(typed[2]), part("square"));
      else refuse("Type a square as x,y, such as 4,7.", part("square"));
    });
  }

  function briefing() {
    if (!own) return "Choose your name. Then tap a square to move, and a fighter to shoot.";
    const where = own.at ? `You are at ${own.at}, and can see ${own.sees.join(", ") || "nobody"}.` : "You are dead, and return on a spawn point drawn by lot.";
    return `${where} You move ${own.speed} to ${own.speed * 6} squares, and have ${own.attacks === 1 ? "1 attack" : `${own.attacks} attacks`}. Tap a square to move, and a fighter to shoot.`;
  }

  function itemFor(order, place) {
    const button = (label, ariaLabel, edit) => {
      const made = Object.assign(element("button", "button quiet", label), { type: "button", ariaLabel });
      made.addEventListener("click", () => change(edit));
      return made;
    };
    const isElse = place > 0 && order.isElse;
    const toggle = button(isElse ? "Always" : "Else", `${isElse ? "Always" : "Only if the order above fails:"} ${order.text}`, (orders) => { orders[place].isElse = !isElse; });
    const remove = button("Remove", `Remove ${order.text}`, (orders) => orders.splice(place, 1));
    return element("li", "", element("code", "", `${isElse ? "else " : ""}${order.text}`), place ? toggle : "", remove);
  }

  // Each order, with those that stand in for it.
  function groupsOf(orders) {
    const groups = [];
    for (const [place, order] of orders.entries()) {
      if (place && order.isElse && groups.at(-1).length < MOST_CHOICES) groups.at(-1).push({ ...order, place });
      else groups.push([{ ...order, place }]);
    }
    return groups;
  }

  function written(group) {
    const last = group.at(-1);
    const texts = [...group.map(({ text }) => text), ...(last.target && part("else-nearest").checked ? ["shoot nearest"] : [])];
    return texts.join(" else ").replace(/ else shoot nearest$/, (whole) => (texts.length > 1 && group[texts.length - 2].target ? " else nearest" : whole));
  }

  // As things stand. What others do first may change some of these.
  function warningsOn(groups, items) {
    const warnings = [];
    const hand = [...own.hand];
    let { at, accuracy, speed } = own;
    let [shots, steps, hasMoved] = [0, 0, false];
    for (const group of groups) {
      const [{ text, square, target, place }] = group;
      const warn = (why) => warnings.push({ text: why, beside: items[place] });
      const card = text.match(/^(?:play|discard) (\S+)/)?.[1];
      const hasElse = written(group) !== text;
      if (card && !hand.includes(card)) warn(`You will have no ${card} card left for this.`);
      else if (card) {
        hand.splice(hand.indexOf(card), 1);
        if (text === "play controls") [accuracy, speed] = [accuracy + 1, speed + 1];
      } else if (text.startsWith("shoot ")) {
        const attacks = Math.ceil(Math.max(1, accuracy) / choices.accuracy_per_attack);
        if (++shots > attacks && !hasElse) warn(`You have ${attacks === 1 ? "1 attack" : `${attacks} attacks`}, so this shot is only a spare.`);
        else if (target && own.team && fighter(target).team === own.team) warn(`${target} is on your team.`);
        else if (target && own.at && !hasMoved && !hasElse && !own.sees.includes(target)) warn(`You cannot see ${target} from here. Move first, or add an order and mark it Else.`);
      } else {
        if (square && at) steps += Math.abs(square[0] - at[0]) + Math.abs(square[1] - at[1]);
        if (square && steps > speed * 6) warn(`No roll takes you that far, so you will stop short.`);
        else if (square && `${square}` === `${at}`) warn("You are on that square already.");
        [at, hasMoved] = [square, true];
      }
    }
    return warnings;
  }

  function markFor(order) {
    const [x, y] = order.square ?? fighter(order.target).at;
    const mark = document.createElementNS("http://www.w3.org/2000/svg", "rect");
    const box = { x: x * choices.cell + 1, y: y * choices.cell + 1, width: choices.cell - 2, height: choices.cell - 2, class: order.square ? "goal" : "aim" };
    for (const [name, value] of Object.entries(box)) mark.setAttribute(name, value);
    return mark;
  }

  return (form, name) => {
    if (!choices) setOut();
    if (name !== (own?.name ?? "")) {
      own = fighter(name);
      remark = null;
      part("other").replaceChildren(...(own ? otherOrders() : []).map(({ text }) => element("option", "", text)));
    }
    // A draft may name a fighter who has since left.
    const orders = own ? plan().filter(({ target }) => !target || fighter(target)) : [];
    part("planned").value = orders.length ? JSON.stringify(orders) : "";
    const [groups, items] = [groupsOf(orders), orders.map(itemFor)];
    part("briefing").textContent = remark && !remark.beside ? remark.text : briefing();
    part("commands").hidden = !own;
    part("plan").replaceChildren(...items);
    document.querySelector(".plotted").replaceChildren(...orders.filter((order) => order.square ?? fighter(order.target)?.at).map(markFor));
    const warnings = [...(own ? warningsOn(groups, items) : []), ...(remark?.beside ? [remark] : [])];
    return { orders: own && !orders.length ? ["pass"] : groups.map(written), problems: [], warnings };
  };
})();
