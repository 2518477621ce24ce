// The dialog that starts, follows, stops and takes back learning.

import { byId, count, percent, setText } from "./dom.js";
import { notify } from "./notices.js";

const ADVISED_LINES = 50;

export function connectLearning(folder, openPages) {
  let lastState = folder.learning.state;
  let refusal = "";

  function show() {
    const { state, unavailable, progress, message, before, after, adapted, can_restore: canRestore } = folder.learning;
    const isRunning = state === "running";
    const checked = folder.order.reduce((sum, id) => sum + (folder.summaries.get(id).checked ?? 0), 0);
    const advice = checked < ADVISED_LINES ? ` It is best to check about ${ADVISED_LINES} first, on several pages.` : "";
    setText(byId("learn-label"), isRunning ? `Learning${progress === null ? "…" : ` ${percent(progress)}`}` : "Learn");
    setText(byId("learn-lines"), `${count(checked, "line")} checked so far.${advice}`);
    setText(byId("learn-model"), adapted ? "A model learnt from this folder is in use." : "The model that the server started with is in use.");
    setText(byId("learn-message"), refusal || unavailable || message || "");
    byId("learn-message").classList.toggle("bad", Boolean(refusal) || state === "failed");
    byId("learn-progress").hidden = byId("learn-stop").hidden = !isRunning;
    if (progress === null) byId("learn-progress").removeAttribute("value");
    else byId("learn-progress").value = progress;
    byId("learn-result").hidden = state !== "done" || before === null || after === null;
    setText(byId("learn-before"), percent(before, 1));
    setText(byId("learn-after"), percent(after, 1));
    byId("learn-start").hidden = isRunning;
    byId("learn-start").disabled = Boolean(unavailable);
    byId("learn-restore").hidden = isRunning || !canRestore;
    if (lastState === "running" && !isRunning && !byId("learn-dialog").open) {
      const actions = { "Show the result": () => byId("learn-dialog").showModal() };
      notify(state === "done" ? "Learning has finished." : "Learning has stopped.", { kind: "offer", key: "learning", actions });
    }
    lastState = state;
  }

  const connect = (id, act) => byId(id).addEventListener("click", async (event) => {
    if (event.detail > 1) return; // Stop takes the place of Start
    refusal = await act().then(() => "", (error) => error.message);
    show();
    if (byId(id).hidden) byId("learn-dialog").querySelector("form button").focus();
  });
  connect("learn-start", async () => {
    await openPages.saveAll();
    await folder.learn("POST");
  });
  connect("learn-stop", () => folder.learn("DELETE"));
  connect("learn-restore", () => folder.learn("POST", "/restore"));
  folder.addEventListener("change", show);
  show();
}
