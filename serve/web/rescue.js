// Corrections that release 1 kept in the browser's IndexedDB. Each stays there until it is in the folder, or is deleted.
// A record is {id, name, page: {image, ...} or null, lines: [{image, polygon, text, doubtful, checked, edited}]}.

import { downloadDocuments } from "./api.js";
import { byId, count, setText } from "./dom.js";
import { notify } from "./notices.js";

const DATABASE = "htr-corrections";
const STORE = "documents";
const FORMAT_VERSION = 1;

const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function inStore(mode, act) {
  const database = await resultOf(indexedDB.open(DATABASE, FORMAT_VERSION));
  try {
    return await act(database.transaction(STORE, mode).objectStore(STORE));
  } finally {
    database.close();
  }
}

async function storedRecords() {
  if (!(await exists())) return [];
  return inStore("readonly", (store) => resultOf(store.getAll()));
}

/** Opening a database makes it, unless that is called off. */
function exists() {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.transaction.abort();
  return resultOf(opening).then((database) => database.close() ?? true, () => false);
}

async function withDataUrl(item) {
  const reader = new FileReader();
  reader.readAsDataURL(item.image);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (reader.error) throw reader.error;
  return { ...item, image: reader.result };
}

async function sendable({ name, page, lines }) {
  if (!page) return { name, lines: await Promise.all(lines.map(withDataUrl)) };
  // The images of a page's lines were cut from the page's own.
  return { name, page: await withDataUrl(page), lines: lines.map((line) => ({ ...line, image: null })) };
}

export async function offerRescue(source) {
  const records = await storedRecords();
  if (!records.length) return;
  const worked = records.flatMap(({ lines }) => lines).filter((line) => line.checked || line.edited).length;
  const holding = `${count(records.length, "image")} and ${count(worked, "corrected line")}`;
  const dialog = byId("rescue-dialog");
  const actions = { "Rescue them": () => dialog.showModal() };
  notify(`This browser holds ${holding} from an earlier version.`, { kind: "offer", key: "rescue", actions });
  setText(byId("rescue-holding"), holding);

  const connect = (id, act) => byId(id).addEventListener("click", async () => {
    const say = (text) => setText(byId("rescue-message"), text);
    byId("rescue-actions").disabled = true;
    byId("rescue-message").classList.remove("bad");
    try {
      say(await act(await storedRecords(), say)); // read again, since a tab of that version may still be open
    } catch (error) {
      byId("rescue-message").classList.add("bad");
      say(error.message);
    }
    byId("rescue-actions").disabled = false;
  });

  connect("rescue-move", async (stored, say) => {
    const failures = [];
    for (const [index, record] of stored.entries()) {
      say(`Saving ${index + 1} of ${stored.length}…`);
      try {
        await source.takeIn(await sendable(record));
        await forget([record]);
      } catch (error) {
        failures.push(`${record.name}: ${error.message}`);
      }
    }
    if (failures.length) throw new Error(`These stay in the browser. ${failures.join(" ")}`);
    return finish(`Moved ${holding} into the folder.`);
  });
  connect("rescue-download", async (stored, say) => {
    say("Making the file…");
    await downloadDocuments(await Promise.all(stored.map(sendable)), { format: byId("rescue-format").value, images: true });
    return "Downloaded. The browser still holds them.";
  });
  connect("rescue-delete", async (stored) => {
    if (!confirm(`Delete ${holding} from this browser? That cannot be undone.`)) return "";
    await forget(stored);
    return finish(`Deleted ${holding} from this browser.`);
  });

  function finish(news) {
    dialog.close();
    notify(news, { key: "rescue" });
    return "";
  }
}

const forget = (records) => inStore("readwrite", (store) => Promise.all(records.map(({ id }) => resultOf(store.delete(id)))));
