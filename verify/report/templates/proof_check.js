// Search, filters and links. Without this script every claim is still on the page.
// The address is the state: its query holds the filter, and its fragment is shown in spite of it.
(() => {
  "use strict";
  const one = (id) => document.getElementById(id);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const form = one("filters");
  const boxes = all("[name=verdict]", form);

  // "Theta" and "θ" are one word, as are "A²", "A^2" and "a2".
  // Accents, brackets, quotes and a possessive do not count.
  const greek = { θ: "theta", ε: "epsilon", δ: "delta", ν: "nu", γ: "gamma", π: "pi", μ: "mu" };
  const plain = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[θεδνγπμ]/g, (letter) => greek[letter])
      .replace(/['’ʼ]s\b|[\p{M}'‘’ʼ"“”^]/gu, "").replace(/[‐–—−]/g, "-").replace(/[\s(),]+/g, " ");
  // A number belongs to the word before it, so "theorem 1" does not find every 1.
  const terms = (query) => plain(query).match(/\S+(?: \d\S*)?/g) ?? [];
  // Every control is refuted, so these words ask for a claim's own verdict.
  const verdictWords = new Map(["proved", "bounded", "tested", "refuted"].map((word) => [word, word]));
  verdictWords.set("errata", "refuted").set("erratum", "refuted");
  const UNSEARCHED = ".unsearched, dt, summary, style";

  function textNodes(element, skipped = UNSEARCHED, found = []) {
    for (let node = element?.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) found.push(node);
      else if (!node.matches(skipped)) textNodes(node, skipped, found);
    }
    return found;
  }
  const words = (element, skipped) => plain(textNodes(element, skipped).map((node) => node.data).join(""));

  // A text is gathered when it is first searched, so that the page opens at once.
  function once(make) {
    let made;
    return () => (made ??= make());
  }
  const items = all(".item").map((section) => {
    const chapter = section.closest(".chapter");
    const work = plain(chapter.querySelector("h2").firstChild.textContent);
    const text = once(() => `${work} ${words(section.querySelector("h3"))} ${words(section.querySelector(".theorem"))}`);
    const claims = all(".claim", section).map((card) => ({
      card,
      text: once(() => `${text()} ${words(card, `${UNSEARCHED}, details`)}`),
      folds: all("details", card).map((fold) => ({ fold, text: once(() => words(fold)) })),
    }));
    return { section, work: chapter.id, text, claims };
  });
  const total = all(".claim").length;

  const targetOf = (fragment) => one(fragment.slice(1));

  // The folds that a search opened close again with the next one.
  let opened = [];
  function reveal(matches) {
    for (const fold of opened) fold.open = false;
    opened = [...new Set(matches.map(({ fold }) => fold))].filter((fold) => !fold.open);
    for (const fold of opened) fold.open = true;
    if (!window.Highlight) return;
    const marks = new Highlight();
    for (const { fold, term } of matches) {
      for (const node of textNodes(fold).filter((node) => plain(node.data).includes(term))) {
        const at = node.data.toLowerCase().indexOf(term);
        const [startOffset, endOffset] = at < 0 ? [0, node.length] : [at, at + term.length];
        marks.add(new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset }));
      }
    }
    CSS.highlights.set("found", marks);
  }

  // A link into a fold leaves it open for good.
  function keepOpen(element) {
    const fold = element?.closest(".claim details");
    if (fold) fold.open = true;
    opened = opened.filter((other) => other !== fold);
  }

  const isFiltered = () => document.body.classList.contains("filtered");

  function filter(target) {
    const asked = terms(one("search").value);
    const verdicts = asked.map((term) => verdictWords.get(term)).filter(Boolean);
    const wanted = asked.filter((term) => !verdictWords.has(term));
    const standings = boxes.filter((box) => box.checked).map((box) => box.value);
    const chosen = one("work").value, status = one("status").value;
    const judged = (card) =>
      (standings.length === 0 || standings.includes(card?.dataset.standing)) &&
      verdicts.every((verdict) => card?.dataset.verdict === verdict);
    const linked = (element) =>
      Boolean(target?.closest(".chapter") && (target.contains(element) || element.contains(target)));
    const folded = [];
    let matching = 0, sections = 0;
    for (const { section, work, text, claims } of items) {
      const here = (chosen === "" || chosen === work) && (status === "" || status === section.dataset.status);
      for (const { card, text, folds } of claims) {
        let matches = here && judged(card);
        if (matches) {
          const unseen = wanted.filter((term) => !text().includes(term));
          const inFolds = unseen.map((term) => ({ term, fold: folds.find(({ text }) => text().includes(term))?.fold }));
          matches = inFolds.every(({ fold }) => fold);
          if (matches) folded.push(...inFolds);
        }
        matching += matches;
        card.hidden = !matches && !linked(card);
        card.classList.toggle("outside", !matches);
      }
      const fits = here && judged(null) && wanted.every((term) => text().includes(term));
      section.hidden = !fits && !linked(section) && claims.every(({ card }) => card.hidden);
      sections += !section.hidden;
    }
    reveal(folded);
    keepOpen(target);
    for (const chapter of all(".chapter")) chapter.hidden = !chapter.querySelector(".item:not([hidden])");
    const filtered = asked.length > 0 || standings.length > 0 || chosen !== "" || status !== "";
    document.body.classList.toggle("filtered", filtered);
    one("shown").value = filtered ? `Filtered: ${matching} of ${total}` : `${total} of ${total}`;
    one("matching").textContent = matching;
    one("nothing").hidden = sections > 0;
  }

  function readAddress() {
    const query = new URLSearchParams(location.search);
    one("search").value = query.get("q") ?? "";
    for (const menu of all("select", form)) {
      menu.value = query.get(menu.name) ?? "";
      if (menu.selectedIndex < 0) menu.value = "";
    }
    for (const box of boxes) box.checked = query.getAll("verdict").includes(box.value);
    filter(targetOf(location.hash));
  }

  function record(how, state, address) {
    try {
      history[how](state, "", address);
    } catch {
      // A sandboxed frame has no address of its own. The filter still works there.
    }
  }

  // A place is a landmark and not a height, since evidence above it may have opened.
  const landmarks = all("header, h2, h3, .claim, .listing > li");
  const topOf = (index) => landmarks[index].getBoundingClientRect().top;
  function placeOf(link) {
    const around = landmarks.findIndex((mark) => mark.contains(link));
    const index = around >= 0 ? around
      : landmarks.findIndex((mark) => mark.offsetParent && mark.getBoundingClientRect().bottom > innerHeight / 2);
    return index >= 0 ? { index, top: topOf(index) } : null;
  }
  const rememberPlace = (link) => record("replaceState", placeOf(link));

  function goToPlace(place = history.state) {
    if (place) scrollBy(0, topOf(place.index) - place.top);
    else targetOf(location.hash)?.scrollIntoView();
  }

  // Starting a filter and ending it are each a step that Back undoes. When it ends, a reader who
  // has moved among the results stays there, and any other returns to where it started.
  let start = null, resultsAt = null;
  function changed() {
    const wasFiltered = isFiltered(), place = placeOf(null);
    const moved = resultsAt === null || Math.abs(scrollY - resultsAt) > innerHeight / 4;
    const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
    if (moved && String(query) === "") opened = [];
    filter(null);
    const isStep = wasFiltered !== isFiltered();
    if (isStep) record("replaceState", place);
    record(isStep ? "pushState" : "replaceState", null, `${location.pathname}${String(query) && "?"}${query}`);
    if (isFiltered()) {
      if (isStep) start = place;
      scrollBy(0, Math.min(0, one("claims").getBoundingClientRect().top));
      resultsAt = scrollY;
    } else {
      goToPlace(isStep && !moved ? start : place);
    }
  }

  function unfold(open) {
    for (const fold of all(".claim details")) fold.open = open;
    one("unfold").textContent = open ? "Hide all evidence" : "Show all evidence";
  }

  // A box under the pointer, or in focus, picks out its own arrows.
  function trace(event) {
    const graph = event.target.closest?.(".graph svg");
    if (!graph) return;
    const node = event.type.endsWith("out") ? null : event.target.closest("[data-node]")?.dataset.node;
    for (const edge of all("path", graph)) edge.classList.toggle("traced", edge.dataset.ends.split(" ").includes(node));
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => event.preventDefault());
  one("clear").addEventListener("click", () => (form.reset(), changed()));
  one("unfold").addEventListener("click", () => unfold(one("unfold").textContent.startsWith("Show")));
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) addEventListener(type, trace);
  document.addEventListener("click", (event) => {
    const fragment = event.target.closest("a")?.getAttribute("href");
    if (!fragment?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    rememberPlace(event.target);
    filter(targetOf(fragment));
  });
  addEventListener("scrollend", () => rememberPlace(null));
  addEventListener("popstate", () => {
    readAddress();
    goToPlace();
    resultsAt = null;
  });
  // A word of Coq's library shows its row of the key.
  addEventListener("pointerover", (event) => {
    const word = event.target.closest?.("a.key");
    if (word) word.title = targetOf(word.getAttribute("href")).lastChild.textContent;
  });
  const PAPER = 460;
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = all(".claim details:not([open])");
    for (const fold of folded) fold.open = true;
    // Paper does not scroll, so a formula with a piece wider than its column is set smaller.
    const widths = all(".formula").map((formula) => [formula, Math.max(...all("math", formula).map((piece) => piece.scrollWidth))]);
    for (const [formula, width] of widths) if (width > PAPER) formula.style.setProperty("--fit", PAPER / width);
  });
  addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)));

  history.scrollRestoration = "manual";
  one("contents").open = matchMedia("(min-width: 70rem)").matches;
  form.hidden = false;
  new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${form.offsetHeight}px`)).observe(form);
  document.documentElement.style.setProperty("--bar", `${form.offsetHeight}px`);
  readAddress();
  const first = targetOf(location.hash);
  if (first?.matches(".claim")) first.querySelector(".evidence").open = true;
  goToPlace();
})();
