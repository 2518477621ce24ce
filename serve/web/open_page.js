// A page that is being corrected: its content, {turn, lines}, the steps that can be undone, and what is not yet saved.
// It raises "change" for its content and "saving" for `saveState`.

import { isModels, lineFrom, sameLines, sameOutline, samePoints, sameWording, withLine, wordingFrom, wordingOf } from "./lines.js";
import { merge } from "./merge.js";
import { notify } from "./notices.js";

const SAVE_AFTER = 400; // ms from the first change that is not saved
const RETRY_AFTER = 2000;
const TYPING_PAUSE = 1500; // typing after a longer pause is another step to undo
const STEPS_KEPT = 500;

/** A line that is disputed stays as the other person left it, until one text is chosen. */
const savable = (content) => ({
  ...content,
  lines: content.lines.map((line) => (line.rival === null ? line : { ...line, text: line.rival, origin: "person", rival: null })),
});

export class OpenPage extends EventTarget {
  info = null; // the server's last answer
  content = { turn: 0, lines: [] };
  base = this.content; // what the file held when last seen
  unconfirmed = null; // what was sent with no answer, and so may be in the file
  currentId = null; // the line that has the cursor
  failure = null;
  undoSteps = [];
  redoSteps = [];
  #turns = Promise.resolve();
  #timer = null;
  #isHeldBack = false;

  constructor(source, id) {
    super();
    Object.assign(this, { source, id });
  }

  get lines() {
    return this.content.lines;
  }

  get current() {
    return this.line(this.currentId);
  }

  get isEditable() {
    return this.source.canCorrect && this.isReady;
  }

  /** Lines that are known can be corrected, even while some of them wait to be read. */
  get isReady() {
    const { state, content } = this.info ?? {};
    return state === "ready" || (state !== "failed" && content?.length > 0);
  }

  /** "saved", "saving", "failed" or "disputed". */
  get saveState() {
    if (this.unconfirmed || !sameLines(savable(this.content), this.base)) return this.failure ? "failed" : "saving";
    return this.lines.some((line) => line.rival !== null) ? "disputed" : "saved";
  }

  line(id) {
    return this.lines.find((line) => line.id === id);
  }

  select(id) {
    if (id === this.currentId) return;
    this.currentId = id;
    this.dispatchEvent(new Event("change"));
    if (this.#isHeldBack) this.refresh().catch(() => {}); // the folder's polling reports a server that has gone
  }

  /** Makes a step that can be undone. Steps of one `run`, such as typing in a line, count as one. */
  change(content, run = null) {
    const [last, time] = [this.undoSteps.at(-1), Date.now()];
    const goesOn = run && last?.run === run && time - last.time < TYPING_PAUSE && sameLines(last.after, this.content);
    if (goesOn) Object.assign(last, { after: content, time });
    else this.undoSteps.push({ before: this.content, after: content, lineId: this.currentId, run, time });
    this.undoSteps.splice(0, this.undoSteps.length - STEPS_KEPT);
    this.redoSteps = [];
    this.#set(content);
  }

  undo = () => this.#reverse(this.undoSteps, this.redoSteps);
  redo = () => this.#reverse(this.redoSteps, this.undoSteps);

  /** Returns the id of the line at which the step was made. */
  #reverse(from, to) {
    const step = from.pop();
    if (!step) return null;
    const { turn, lines } = merge(step.after, step.before, this.content);
    to.push({ before: this.content, after: { turn, lines }, lineId: step.lineId });
    this.#set({ turn, lines });
    return step.lineId;
  }

  /** Reads lines whose outline is new. The reading is part of the step that made the outline, and yields to typing. */
  async read(ids) {
    const asked = ids.map((id) => this.line(id)).filter(isModels);
    if (!asked.length) return;
    const readings = await this.source.read(this.id, asked.map(({ polygon, baseline }) => ({ polygon, baseline })));
    const filled = (content) => asked.reduce((result, line, index) => {
      const now = result.lines.find(({ id }) => id === line.id);
      if (!now || !isModels(now) || !samePoints(now.polygon, line.polygon)) return result;
      return withLine(result, line.id, { ...wordingFrom(readings[index]), problem: readings[index].problem });
    }, content);
    for (const step of [...this.undoSteps, ...this.redoSteps]) [step.before, step.after] = [step.before, step.after].map(filled);
    this.#set(filled(this.content));
  }

  /** Takes in what the file holds now. */
  refresh() {
    return this.#inTurn(async () => this.#take(await this.source.page(this.id)));
  }

  save() {
    return this.#inTurn(async () => {
      this.#timer = clearTimeout(this.#timer);
      try {
        if (this.unconfirmed || !this.info) this.#take(await this.source.page(this.id));
        if (!sameLines(savable(this.content), this.base)) await this.#send();
        this.failure = null;
      } catch (error) {
        this.failure = error;
      }
      this.#timer = clearTimeout(this.#timer);
      this.#planSave();
    });
  }

  async #send() {
    const sent = (this.unconfirmed = savable(this.content));
    const known = new Map(this.base.lines.map((line) => [line.id, line]));
    const lines = sent.lines.map((line) => {
      const { id, text, origin, polygon, baseline, words } = line;
      const old = known.get(id);
      const isNewReading = isModels(line) && !(old && sameWording(old, line) && sameOutline(old, line));
      return { id, text, origin, polygon, baseline, ...(isNewReading && { words, reread: true }) };
    });
    this.dispatchEvent(new Event("saving"));
    try {
      const answer = await this.source.save(this.id, this.info.version, lines);
      [this.base, this.unconfirmed] = [sent, null];
      this.#take(answer);
    } catch (error) {
      if (error.status) this.unconfirmed = null;
      if (error.status !== 409) throw error;
      this.#take(await this.source.page(this.id));
    }
  }

  #take(info) {
    const isFirst = !this.isReady;
    this.info = info;
    if (!this.isReady) {
      // The lines of a file that is being replaced or is damaged are unknown, not deleted.
      this.dispatchEvent(new Event("change"));
      if (this.saveState !== "saved") throw new Error(info.problem ?? "The page is being read again.");
      return;
    }
    const theirs = this.#holdBack({ turn: isFirst ? info.turn : this.base.turn, lines: info.content.map(lineFrom) });
    if (this.unconfirmed && sameLines(this.unconfirmed, theirs)) this.base = this.unconfirmed;
    const { lines, clashes } = merge(this.base, this.content, theirs);
    [this.base, this.unconfirmed] = [theirs, null];
    if (clashes) notify(`${info.name} was changed elsewhere at the same time. Your outlines and all typing were kept.`, { kind: "problem" });
    this.#set({ turn: isFirst ? info.turn : this.content.turn, lines });
  }

  /** A new reading of the line with the cursor waits, or Enter would confirm a text that nobody has looked at. */
  #holdBack(theirs) {
    const [mine, their] = [this.base, theirs].map(({ lines }) => lines.find(({ id }) => id === this.currentId));
    this.#isHeldBack = Boolean(mine?.text && their && isModels(mine) && isModels(their) && !sameWording(mine, their));
    return this.#isHeldBack ? withLine(theirs, mine.id, wordingOf(mine)) : theirs;
  }

  #set(content) {
    this.content = content;
    this.dispatchEvent(new Event("change"));
    this.#planSave();
  }

  #planSave() {
    if (["saving", "failed"].includes(this.saveState)) this.#timer ??= setTimeout(() => this.save(), this.failure ? RETRY_AFTER : SAVE_AFTER);
    this.dispatchEvent(new Event("saving"));
  }

  /** One request at a time, so that an older answer never follows a newer one. */
  #inTurn(task) {
    const done = this.#turns.then(task);
    this.#turns = done.catch(() => {});
    return done;
  }
}
