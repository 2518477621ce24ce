// What the user takes away: plain text, or a folder to train on.

import { isChecked } from "./store.js";
import { zip } from "./zip.js";

export const isCorrection = (line) => isChecked(line) && line.text.trim() !== "";

export function downloadText(documents) {
  const texts = documents.map((doc) => doc.lines.map((line) => `${line.text}\n`).join("") + (doc.page ? "\n" : ""));
  save(new Blob(texts, { type: "text/plain;charset=utf-8" }), "text.txt");
}

export async function downloadCorrections(documents) {
  const files = [];
  for (const doc of documents) {
    const stem = [...doc.name.replace(/\.[^.]*$/, "").replace(/[^\p{L}\p{N}]+/gu, "-")].slice(0, 50).join("");
    doc.lines.forEach((line, index) => {
      if (!isCorrection(line)) return;
      // The id keeps names apart when several downloads are unpacked into one folder.
      const path = `corrections/${stem}_${doc.id.toString(36)}_${index + 1}`;
      files.push([`${path}.png`, line.image], [`${path}.gt.txt`, new Blob([`${line.text.trim()}\n`])]);
    });
  }
  save(await zip(files), "corrections.zip");
}

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
