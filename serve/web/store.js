// Documents, kept in the browser's IndexedDB so that they survive a reload.
// A document is {id, name, page, lines}; a line is {image, polygon, text, doubtful, checked, edited}.

const STORE = "documents";
const FORMAT_VERSION = 1;

const otherTabs = new BroadcastChannel("htr-corrections");
let database;

/** `onChange(id, doc)` is called when another tab saves a document or, with no `doc`, deletes one. */
export async function loadDocuments(onChange) {
  const request = indexedDB.open("htr-corrections", FORMAT_VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  database = await new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  otherTabs.onmessage = async ({ data: id }) => onChange(id, await transact("readonly", (store) => store.get(id)));
  return transact("readonly", (store) => store.getAll());
}

/** A line that was typed in counts as checked until its mark is taken off, so that no correction is left behind. */
export const isChecked = (line) => line.checked ?? line.edited;

export const saveDocument = (doc) => change(doc.id, (store) => store.put(doc));
export const deleteDocument = (doc) => change(doc.id, (store) => store.delete(doc.id));

const change = (id, act) => transact("readwrite", act).then(() => otherTabs.postMessage(id));

function transact(mode, act) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    transaction.commit(); // now, in case the page is about to close
  });
}
