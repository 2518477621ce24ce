// Calls to the server, asking for its API key when it wants one.

import { byId, saveFile } from "./dom.js";

const KEY_NAME = "htr-api-key";
let asking = null;

export class ServerError extends Error {
  /** `status` is 0 if no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Returns the response of a request that succeeded. `json` is its body and `query` its query string. */
export async function request(path, { json, query = {}, ...options } = {}) {
  const parameters = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  const url = parameters.size ? `${path}?${parameters}` : path;
  const body = json ? new Blob([JSON.stringify(json)], { type: "application/json" }) : options.body;
  for (;;) {
    await asking;
    const key = sessionStorage.getItem(KEY_NAME);
    const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${asHeader(key)}` }) };
    const response = await fetch(url, { ...options, body, headers }).catch((error) => {
      if (error.name === "AbortError") throw error;
      throw new ServerError("The server does not answer. Is htr-serve still running?", 0);
    });
    if (response.ok || response.status === 304) return response;
    if (response.status !== 401) {
      const { detail } = await response.json().catch(() => ({}));
      throw new ServerError(typeof detail === "string" ? detail : `The server answered ${response.status}.`, response.status);
    }
    if (key === sessionStorage.getItem(KEY_NAME)) asking ??= askForKey(key !== null).finally(() => (asking = null));
  }
}

export const requestJson = async (path, options) => (await request(path, options)).json();
export const requestBlob = async (path, options) => (await request(path, options)).blob();

/** Saves the file that a request gives, under the server's name for it. Returns the response. */
export async function requestFile(path, options) {
  const response = await request(path, options);
  const [, name] = response.headers.get("Content-Disposition").match(/filename\*=utf-8''([^;]+)/);
  saveFile(await response.blob(), decodeURIComponent(name));
  return response;
}

/** Downloads pages that only the browser holds. It takes several files if they are too much for one request. */
export async function downloadDocuments(documents, query) {
  const { limits } = await requestJson("v1/model");
  const batches = [];
  for (const document of documents) {
    const size = new Blob([JSON.stringify(document)]).size + 100;
    if (!batches.length || batches.at(-1).size + size > limits.bytes) batches.push({ documents: [], size: 0 });
    batches.at(-1).documents.push(document);
    batches.at(-1).size += size;
  }
  for (const { documents } of batches) await requestFile("v1/download", { method: "POST", query, json: { documents } });
}

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.append(name, value);
  return form;
}

/** A header holds bytes, so a key goes as its UTF-8. */
const asHeader = (key) => String.fromCharCode(...new TextEncoder().encode(key));

function askForKey(wasWrong) {
  const [dialog, field] = [byId("key-dialog"), byId("key")];
  byId("key-problem").textContent = wasWrong ? "That key is wrong. Check it and type it again." : "";
  field.value = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (field.value.trim()) sessionStorage.setItem(KEY_NAME, field.value.trim());
      resolve();
    };
  });
}
