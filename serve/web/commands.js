// Runs commands from their buttons and keys, and lists the keys in the help.
// A command is {label, keys, run, can, isOn, inLine, repeats}; its buttons have its name as `data-command`.
// `inLine` keys work only with the cursor in a line. A `run` that returns false leaves the key to the browser.

import { byId, element } from "./dom.js";
import { guarded, report } from "./notices.js";

const IS_APPLE = /Mac|iP/.test(navigator.platform);
const KEY_LABELS = {
  ArrowUp: "↑", ArrowDown: "↓", PageUp: "Page Up", PageDown: "Page Down", Escape: "Esc",
  ...(IS_APPLE && { Ctrl: "⌘", Alt: "⌥" }),
};

const partsOf = (key) => key.split("+").map((part) => KEY_LABELS[part] ?? part);

function keyOf(event) {
  // On a keyboard of another script, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.key.charCodeAt(0) > 127 && event.code.match(/^Key(.)$/)?.[1];
  const [main, other] = IS_APPLE ? [event.metaKey, event.ctrlKey] : [event.ctrlKey, event.metaKey];
  return [other && "Other", main && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift", letter || event.key].filter(Boolean).join("+");
}

export class Commands {
  constructor(table) {
    this.table = table;
    this.buttons = [...document.querySelectorAll("[data-command]")].map((button) => [button, table[button.dataset.command]]);
    for (const [button, command] of this.buttons) this.#connect(button, command);
    addEventListener("keydown", (event) => this.#press(event));
    const rowOf = ({ label, keys }) => element("tr", {},
      element("th", { scope: "row" }, label),
      element("td", {}, ...partsOf(keys[0]).map((part) => element("kbd", {}, part))));
    byId("keys").replaceChildren(...Object.values(table).filter(({ keys }) => keys).map(rowOf));
    for (const key of document.querySelectorAll("kbd")) key.textContent = KEY_LABELS[key.textContent] ?? key.textContent;
  }

  update() {
    for (const [button, { can, isOn }] of this.buttons) {
      button.disabled = Boolean(can) && !can();
      if (isOn) button.ariaPressed = isOn();
    }
  }

  #connect(button, { label, keys, run, repeats }) {
    button.title = keys ? `${label} (${partsOf(keys[0]).join("+")})` : label;
    if (!button.textContent.trim()) button.ariaLabel = label;
    if (button.closest(".toolbar")) button.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the cursor
    button.addEventListener("click", guarded(async (event) => {
      if (event.detail > 1 && !repeats) return; // a double click would delete or join two lines
      button.closest("[popover]")?.hidePopover();
      await run();
      this.update();
    }));
  }

  #press(event) {
    if (event.isComposing || !event.key || document.querySelector("dialog[open], :popover-open")) return;
    const key = keyOf(event);
    const command = Object.values(this.table).find(({ keys }) => keys?.includes(key));
    if (!command || (command.inLine && !event.target.matches(".line textarea"))) return;
    if (event.target.matches("input, select") && !command.anywhere) return;
    const isRun = (command.can?.() ?? true) && (command.repeats || !event.repeat);
    const result = isRun && command.run();
    if (!isRun || result !== false) event.preventDefault();
    Promise.resolve(result).catch(report);
  }
}
