// Documents, kept in the browser's IndexedDB so that they survive a reload.
// A document is {id, name, page, lines}; a line is {image, polygon, text, doubtful, checked}.

const STORE = "documents";
const FORMAT_VERSION = 1;

let database;

export async function loadDocuments() {
  const request = indexedDB.open("htr-corrections", FORMAT_VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  database = await new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return transact("readonly", (store) => store.getAll());
}

export const saveDocument = (doc) => transact("readwrite", (store) => store.put(doc));
export const deleteDocument = (doc) => transact("readwrite", (store) => store.delete(doc.id));

function transact(mode, act) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    transaction.commit(); // now, in case the page is about to close
  });
}
