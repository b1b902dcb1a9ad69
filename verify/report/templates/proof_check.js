// Search, filters and deep links. Without this script every claim is still on the page.
(() => {
  "use strict";
  const one = (id) => document.getElementById(id);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const form = one("filters");
  const folds = all(".claim details");

  // "Theta", "theta" and "θ" are one word, as are "A²" and "a2".
  const greek = { θ: "theta", ε: "epsilon", δ: "delta", ν: "nu", γ: "gamma", π: "pi", μ: "mu" };
  const plain = (text) =>
    text.normalize("NFKC").toLowerCase().replace(/[θεδνγπμ]/g, (letter) => greek[letter])
      .replace(/\s+/g, " ");
  // A number belongs to the word before it, so "theorem 1" does not find every 1.
  const terms = (query) => plain(query).match(/\S+(?: \d\S*)?/g) ?? [];

  const claims = all(".claim").map((card) => {
    const chapter = card.closest(".chapter");
    const heading = card.closest(".item").querySelector("h3")?.textContent ?? "";
    const work = chapter.querySelector("h2").firstChild.textContent;
    return { card, work: chapter.id, text: plain(`${work} ${heading} ${card.textContent}`) };
  });

  function filter() {
    const wanted = terms(one("search").value);
    const verdicts = all("[name=verdict]:checked", form).map((box) => box.value);
    const chosen = one("work").value;
    for (const { card, work, text } of claims) {
      card.hidden =
        (chosen !== "" && chosen !== work) ||
        (verdicts.length > 0 && !verdicts.includes(card.dataset.verdict)) ||
        !wanted.every((term) => text.includes(term));
    }
    const narrowed = wanted.length > 0 || verdicts.length > 0;
    for (const part of all(".chapter, .item")) {
      const elsewhere = chosen !== "" && part.closest(".chapter").id !== chosen;
      part.hidden = elsewhere || (narrowed && !part.querySelector(".claim:not([hidden])"));
    }
    const shown = claims.filter(({ card }) => !card.hidden).length;
    one("claims").classList.toggle("filtered", narrowed);
    one("shown").value = `${shown} of ${claims.length}`;
    one("nothing").hidden = shown > 0;
  }

  function clear() {
    form.reset();
    filter();
  }

  function reveal(fragment) {
    const target = one(fragment.slice(1));
    if (!target) return;
    if (target.closest("[hidden]")) clear();
    if (target.matches(".claim")) target.querySelector("details").open = true;
    target.scrollIntoView();
  }

  function unfold(open) {
    for (const fold of folds) fold.open = open;
    one("unfold").textContent = open ? "Hide all evidence" : "Show all evidence";
  }

  form.addEventListener("input", () => {
    filter();
    if (one("claims").getBoundingClientRect().top < 0) one("claims").scrollIntoView();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  one("clear").addEventListener("click", clear);
  one("unfold").addEventListener("click", () => unfold(one("unfold").textContent.startsWith("Show")));
  addEventListener("beforeprint", () => unfold(true));
  addEventListener("hashchange", () => reveal(location.hash));
  // A link to the present fragment changes no hash, yet its target may have been filtered out.
  document.addEventListener("click", (event) => {
    if (event.target.closest("a")?.getAttribute("href") === location.hash) reveal(location.hash);
  });

  one("contents").open = matchMedia("(min-width: 70rem)").matches;
  form.hidden = false;
  filter();
  reveal(location.hash);
})();
