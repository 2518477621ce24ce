// Takes in files and folders that are dropped, pasted or chosen.

import { byId, count } from "./dom.js";
import { dismiss, guarded, notify } from "./notices.js";

const LITTER = /(^|\/)(\.[^/]*|thumbs\.db|desktop\.ini|__MACOSX)(\/|$)/i; // what systems leave in folders
const FAILURES_NAMED = 5;

/** Returns a function that stops all adding. */
export function connectDropping(source) {
  let batches = Promise.resolve();
  let stopping = new AbortController();
  let left = 0;

  function stop() {
    stopping.abort();
    stopping = new AbortController();
  }

  function showProgress() {
    if (!left) return dismiss("adding");
    notify(`${source.canCorrect ? "Saving" : "Reading"} files: ${left} to go.`, { kind: "offer", key: "adding", actions: { Stop: stop } });
  }

  async function addBatch(files, signal) {
    const failures = [];
    let done = 0;
    for await (const { path, error } of source.add(files, signal)) {
      if (signal.aborted) break;
      [done, left] = [done + 1, left - 1];
      showProgress();
      if (error) failures.push(error.message.includes(path) ? error.message : `${path}: ${error.message}`);
    }
    left -= files.length - done;
    showProgress();
    if (signal.aborted) notify("Stopped. The remaining files were not added.");
    else if (source.canCorrect && done > failures.length) notify(`Saved ${count(done - failures.length, "file")} in the folder.`);
    const more = failures.length > FAILURES_NAMED ? [`${count(failures.length - FAILURES_NAMED, "more file")} could not be added.`] : [];
    if (failures.length) notify([...failures.slice(0, FAILURES_NAMED), ...more].join("\n"), { kind: "problem" });
  }

  function add(found) {
    const files = found.filter(({ path }) => !LITTER.test(path));
    if (!files.length) return notify("There are no files in that.");
    files.sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }));
    left += files.length;
    showProgress();
    const { signal } = stopping;
    batches = batches.then(guarded(() => addBatch(files, signal)));
  }

  const named = (files) => [...files].map((file) => ({ file, path: file.name }));
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");

  byId("files").addEventListener("change", ({ target }) => {
    add(named(target.files));
    target.value = "";
  });
  addEventListener("paste", (event) => {
    const { types, files } = event.clipboardData;
    // Text that was copied in an office program comes with a picture of itself.
    const isText = types.includes("text/html") && event.clipboardData.getData("text/plain");
    if (!files.length || (isText && event.target.matches("textarea, input"))) return;
    event.preventDefault();
    // Browsers call every pasted picture "image".
    const stamp = new Date().toISOString().replace(/\D/g, "");
    add([...files].map((file) => ({ file, path: file.name.replace(/^image(?=\.)/, `pasted-${stamp}`) })));
  });
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
  addEventListener("drop", guarded(async (event) => {
    document.body.classList.remove("dragging");
    if (!hasFiles(event)) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : named([item.getAsFile()])));
    add((await Promise.all(found)).flat());
  }));
  addEventListener("beforeunload", (event) => left && event.preventDefault());
  return stop;
}

async function filesIn(entry) {
  const promised = (call) => new Promise(call);
  if (entry.isFile) return [{ file: await promised(entry.file.bind(entry)), path: entry.fullPath.slice(1) }];
  const reader = entry.createReader();
  const files = [];
  // A folder gives its entries a hundred at a time.
  for (let entries; (entries = await promised(reader.readEntries.bind(reader))).length; ) {
    for (const child of entries) files.push(...(await filesIn(child)));
  }
  return files;
}
