// Searching the collection. The hits take the place of the list of pages.

import { requestBlob } from "./api.js";
import { byId, count, element, percent, setText, showBlob } from "./dom.js";
import { linkTo } from "./page_list.js";

const MOST_HITS = 100;

export function connectSearch(folder, openPages) {
  const [field, list, status] = ["query", "hits", "search-status"].map(byId);
  const cutouts = new WeakMap();
  let latest = 0;
  let loading = Promise.resolve();

  // One at a time, and only those in sight, since each may need its whole page decoded.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      const load = async () => target.isConnected && showBlob(target, await requestBlob(cutouts.get(target)));
      loading = loading.then(load).catch(() => target.remove());
    }
  });

  function hitOf({ page, name, line, score, text, cutout }) {
    const image = element("img", { alt: "" });
    cutouts.set(image, cutout.replace(/^\//, "")); // the server may be under a proxy's path
    watcher.observe(image);
    return element("li", {}, element("a", { href: linkTo(page, line) },
      image,
      element("span", { className: "hit-text", dir: "auto" }, text),
      element("span", { className: "facts" }, `${percent(score)} · ${name}`)));
  }

  async function search() {
    const [query, number] = [field.value.trim(), ++latest];
    document.body.classList.toggle("searching", Boolean(query));
    watcher.disconnect();
    list.replaceChildren();
    if (!query) return;
    document.body.classList.add("with-pages");
    setText(status, "Searching…");
    try {
      await openPages.saveAll();
      const { hits, pending, problem } = await folder.search(query, MOST_HITS);
      if (number !== latest) return;
      const found = hits.length >= MOST_HITS ? `The best ${hits.length} hits.` : hits.length ? `${count(hits.length, "hit")}, best first.` : "No hits.";
      setText(status, pending ? `${found} ${count(pending, "page")} cannot be searched yet. ${problem ?? ""}` : found);
      list.replaceChildren(...hits.map(hitOf));
    } catch (error) {
      if (number === latest) setText(status, error.message);
    }
  }

  list.addEventListener("click", ({ target }) => {
    for (const link of list.querySelectorAll("a")) link.ariaCurrent = link.contains(target) ? "true" : null;
  });
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  field.addEventListener("input", () => field.value || search());
  field.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  byId("end-search").addEventListener("click", () => {
    field.value = "";
    search();
  });
}
