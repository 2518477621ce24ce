// Puts the parts together. The address says which page is open, so the browser's Back and bookmarks work.

import { commandTable } from "./command_table.js";
import { Commands } from "./commands.js";
import { byId, setText } from "./dom.js";
import { Downloads } from "./downloads.js";
import { connectDropping } from "./dropping.js";
import { Editor } from "./editor.js";
import { Folder } from "./folder.js";
import { connectLearning } from "./learning.js";
import { LooseFiles } from "./loose_files.js";
import { guarded, reportUnlessGone } from "./notices.js";
import { OpenPages } from "./open_pages.js";
import { PageList, linkTo } from "./page_list.js";
import { offerRescue } from "./rescue.js";
import { connectSearch } from "./search.js";

const narrow = matchMedia("(width < 1100px)"); // where the list of pages lies over the scan

function start(source) {
  const editor = new Editor();
  const pages = new PageList(source);
  const openPages = new OpenPages(source, visit);
  const downloads = new Downloads(source, openPages, () => pages.currentId);
  const step = (by) => visit(pages.neighbour(by));
  const commands = new Commands(commandTable({ source, editor, pages, openPages, downloads, step }));
  const stopAdding = connectDropping(source);

  function visit(id, lineId) {
    if (location.hash !== linkTo(id, lineId)) history[editor.page ? "pushState" : "replaceState"](null, "", linkTo(id, lineId));
    followAddress();
  }

  function followAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const id = address.get("page");
    if (!source.order.includes(id)) return false;
    if (narrow.matches) document.body.classList.remove("with-pages");
    pages.select(id);
    editor.open(openPages.get(id), address.get("line")).catch(reportUnlessGone);
    return true;
  }

  function followSource() {
    pages.update();
    const { page } = editor;
    const summary = source.order.includes(page?.id) && source.summaries.get(page.id);
    if (summary) {
      const isStale = summary.revision !== page.info?.revision || summary.state !== page.info?.state;
      if (isStale) page.refresh().catch(() => {}); // polling reports a server that has gone
    } else if (!page || page.saveState === "saved") {
      editor.close();
      pages.currentId = null;
      document.body.classList.toggle("empty", !source.order.length);
      if (source.order.length && !followAddress()) visit(pages.ids[0]);
    }
    showPlace();
  }

  function showPlace() {
    const name = source.summaries.get(pages.currentId)?.name ?? "";
    document.title = name ? `${name} – ${source.name}` : source.name;
    setText(byId("page-name"), name);
    setText(byId("page-count"), `of ${pages.ids.length.toLocaleString("en")}`);
    byId("page-number").max = pages.ids.length;
    if (document.activeElement !== byId("page-number")) byId("page-number").value = pages.ids.indexOf(pages.currentId) + 1;
    commands.update();
  }

  setText(byId("title"), source.name);
  document.body.classList.add(source.canCorrect ? "with-folder" : "without-folder");
  document.body.classList.toggle("with-pages", !narrow.matches);
  narrow.addEventListener("change", () => document.body.classList.toggle("with-pages", !narrow.matches));
  addEventListener("popstate", followAddress);
  byId("pages").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const address = new URLSearchParams(link.hash.slice(1));
    visit(address.get("page"), address.get("line"));
  });
  byId("go-to-page").addEventListener("submit", (event) => {
    event.preventDefault();
    visit(pages.ids[byId("page-number").value - 1]);
  });
  byId("page-order").addEventListener("change", showPlace);
  editor.addEventListener("change", showPlace);
  source.addEventListener("change", followSource);
  followSource();
  if (source.canCorrect) {
    connectSearch(source, openPages);
    connectLearning(source, openPages);
  } else {
    byId("layout").addEventListener("change", ({ target }) => (source.layout = target.value));
    byId("clear").addEventListener("click", () => {
      stopAdding();
      source.clear();
    });
  }
  return offerRescue(source);
}

guarded(async () => start((await Folder.open()) ?? new LooseFiles()))();
