// Reads the Fragments part of the order form, and keeps it within the rules.
"use strict";

(() => {
  const all = (within, selector) => [...within.querySelectorAll(selector)];

  // The same dates as the GM's program takes. A year in a date must be in full.
  const MONTH = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?";
  const DAY = "[0-3]?\\d(?:st|nd|rd|th)?";
  const DATE = `(?:the )?${DAY}(?: of)?[ -]${MONTH},?[ -]|${MONTH} (?:the )?${DAY},? |${MONTH},?(?: of)? |\\d\\d?(?<mark>[/.-])\\d\\d?\\k<mark>`;
  const ERA = "b\\.? ?c\\.?(?: ?e\\.?)?|a\\.? ?d\\.?|c\\.? ?e\\.?";
  const YEAR = new RegExp(`^(?<date>${DATE})?(?:(?<first>${ERA}) ?)?(?<year>\\d{1,2},\\d{3}|\\d{1,5})(?: ?(?<last>${ERA}))?$`);

  function yearIn(text) {
    const plain = text.toLowerCase().replace(/^(\d{4})([/.-])\d\d?\2\d\d?$/, "$1");
    const { date, first, year = "", last } = plain.match(YEAR)?.groups ?? {};
    const eras = new Set([first, last].filter(Boolean).map((era) => era[0] === "b"));
    const number = Number(year.replace(",", ""));
    if (!number || eras.size > 1 || (date && year.length < 3 && !eras.size)) return null;
    return eras.has(true) ? `${number} BC` : number > 9999 ? null : `${number}`;
  }

  function goAt(card, problems) {
    const number = card.dataset.fragment;
    const go = card.querySelector(".go input:checked").value;
    const beside = card.querySelector(go === "letter" ? ".letter-picker" : ".guess");
    const refuse = (text) => problems.push({ text, beside });
    if (go === "letter") {
      if (!beside.value) refuse(`Pick a letter for fragment ${number}.`);
      return `letter ${beside.value}`;
    }
    if (go !== "guess") return go;
    const text = beside.value.normalize("NFC").replace(/[\s\p{Cc}]+/gu, " ").trim();
    const years = "years" in card.dataset;
    if (!text) refuse(`Type your guess at fragment ${number}.`);
    else if (years && !yearIn(text)) refuse(`Fragment ${number} needs one year in full, such as 1357, 271 BC or 1 May 1357.`);
    else if (/\w@[\w-]+\.\w/.test(text)) refuse(`A guess at fragment ${number} cannot hold a mail address.`);
    else if (!/[\p{L}\p{N}]/u.test(text)) refuse(`A guess at fragment ${number} needs a letter or a digit.`);
    // In quotes, no title can be taken for talk or for another order.
    return `guess ${years ? yearIn(text) : `"${text.replace(/["“”„«»]/g, "'")}"`}`;
  }

  function limitRequests(form) {
    const asked = all(form, ".go:enabled .request:checked")[0];
    for (const request of all(form, ".request")) request.disabled = Boolean(asked) && request.name !== asked.name;
  }

  function limitSpecials(form) {
    const purse = document.getElementById("purse");
    if (!purse) return;
    const boxes = all(form, "[data-cost]");
    const spent = boxes.filter((box) => box.checked).reduce((sum, box) => sum + Number(box.dataset.cost), 0);
    const left = purse.dataset.points - spent;
    for (const box of boxes) box.disabled = !box.checked && box.dataset.cost > left;
    purse.textContent = `${left} of ${purse.dataset.points} special points left`;
  }

  Turnpost.game.readForm = (form, player) => {
    const orders = [];
    const problems = [];
    for (const card of all(form, "[data-fragment]")) {
      const solved = JSON.parse(card.dataset.solvers).includes(player);
      const goes = card.querySelector(".go");
      goes.disabled = goes.hidden = solved;
      card.querySelector(".already").hidden = !solved;
      if (solved) goes.querySelector("input[type=radio][value='']").checked = true;
      const specials = all(card, "[data-cost]:checked").map((box) => box.value);
      orders.push(...[goAt(card, problems), ...specials].filter(Boolean).map((order) => `${card.dataset.fragment} ${order}`));
    }
    limitRequests(form);
    limitSpecials(form);
    return { orders, problems };
  };

  Turnpost.game.showLetters = (form, letters) => {
    const replies = letters.flatMap((letter) => letter.replies ?? []);
    for (const card of all(form, "[data-fragment]")) {
      const own = replies.filter(({ data }) => data?.fragment === Number(card.dataset.fragment));
      const told = [...new Map(own.map((reply) => [reply.text, reply])).values()];
      const shown = told.flatMap((reply) => [Turnpost.element("p", "", reply.text), Turnpost.game.illustrate(reply) ?? ""]);
      card.querySelector(".known").replaceChildren(...shown);
    }
  };

  // Typing a guess, or picking a letter, chooses that go. This runs before the form is read.
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".guess, .letter-picker")) return;
    const own = target.closest(".pair").querySelector("input[type=radio]");
    if (target.value) own.checked = true;
    else if (own.checked) target.closest(".go").querySelector("input[type=radio][value='']").checked = true;
  }, true);
})();
