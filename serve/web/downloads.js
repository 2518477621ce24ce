// The dialog that downloads a page, or all of them.

import { byId, count, setText } from "./dom.js";
import { notify } from "./notices.js";

export class Downloads {
  constructor(source, openPages, currentId) {
    Object.assign(this, { source, openPages, currentId, dialog: byId("download-dialog"), form: byId("download-form") });
    this.form.addEventListener("submit", (event) => {
      if (event.submitter.value !== "download") return;
      event.preventDefault();
      this.#download(event.submitter);
    });
  }

  open() {
    this.#say("");
    setText(byId("download-all"), `All pages (${this.source.order.length.toLocaleString("en")})`);
    this.dialog.showModal();
  }

  #say(text, isBad = false) {
    setText(byId("download-message"), text);
    byId("download-message").classList.toggle("bad", isBad);
  }

  async #download(button) {
    const { format, scope } = Object.fromEntries(new FormData(this.form));
    button.disabled = true;
    this.#say("Making the file…");
    try {
      const isWhole = await this.openPages.saveAll();
      const leftOut = await this.source.download(format, scope === "page" ? this.currentId() : undefined);
      if (leftOut) notify(`The download lacks ${count(leftOut, "page")} that could not be read, or not yet.`, { kind: "problem" });
      if (!isWhole) notify("The download lacks the changes that are not saved.", { kind: "problem" });
      this.dialog.close();
    } catch (error) {
      this.#say(error.message, true);
      if (!this.dialog.open) notify(error.message, { kind: "problem" });
    } finally {
      button.disabled = false;
    }
  }
}
