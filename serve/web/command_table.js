// All that can be done by a button or a key, in the order in which the help lists it.

import { byId } from "./dom.js";

export function commandTable({ source, editor, pages, openPages, downloads, step }) {
  const { list, viewer, outlines } = editor;
  const canEdit = () => Boolean(editor.page?.isEditable);
  const hasLine = () => canEdit() && Boolean(editor.page.current);
  const isSettled = (by) => editor.page.lines[list.index + by]?.rival === null;
  const hasScan = () => Boolean(viewer.size);
  const hasPage = (by) => () => Boolean(pages.neighbour(by));
  const inLine = (label, key, run, more = {}) => ({ label, keys: [key], run, inLine: true, ...more });
  const tool = (label, key, name, can) =>
    ({ label, keys: [key], can, run: () => editor.toggleTool(name), isOn: () => outlines.tool === name });
  const toggle = (label, name) =>
    ({ label, run: () => document.body.classList.toggle(name), isOn: () => document.body.classList.contains(name) });
  const repeats = true;

  return {
    confirm: inLine("The line is right; go to the next", "Enter", () => {
      list.check(editor.page.current, true);
      list.step(1);
    }),
    uncheck: inLine("Take the line's check mark off", "Shift+Enter", () => list.check(editor.page.current, false)),
    nextDoubt: inLine("Next doubtful word", "Tab", () => list.stepToDoubt(1), { repeats }),
    previousDoubt: inLine("Previous doubtful word", "Shift+Tab", () => list.stepToDoubt(-1), { repeats }),
    nextReading: inLine("Next reading of the word", "Alt+ArrowDown", () => list.others.step(1), { repeats }),
    previousReading: inLine("Previous reading of the word", "Alt+ArrowUp", () => list.others.step(-1), { repeats }),
    nextLine: inLine("Next line", "ArrowDown", () => list.step(1), { repeats }),
    previousLine: inLine("Previous line", "ArrowUp", () => list.step(-1), { repeats }),
    nextPage: { label: "Next page", keys: ["PageDown"], can: hasPage(1), run: () => step(1), repeats },
    previousPage: { label: "Previous page", keys: ["PageUp"], can: hasPage(-1), run: () => step(-1), repeats },
    undo: {
      label: "Undo", keys: ["Ctrl+Z"], repeats,
      can: () => editor.page?.undoSteps.length > 0, run: () => editor.reverse("undo"),
    },
    redo: {
      label: "Redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], repeats,
      can: () => editor.page?.redoSteps.length > 0, run: () => editor.reverse("redo"),
    },
    split: inLine("Split the line at the cursor", "Ctrl+Enter", () => editor.split(), { can: () => hasLine() && isSettled(0) }),
    join: inLine("Join the line with the next", "Ctrl+J", () => editor.join(), {
      can: () => hasLine() && isSettled(0) && isSettled(1),
    }),
    remove: inLine("Delete the line", "Ctrl+D", () => editor.remove(), { can: hasLine }),
    moveUp: inLine("Move the line up", "Alt+Shift+ArrowUp", () => editor.move(-1), {
      can: () => hasLine() && list.index > 0, repeats,
    }),
    moveDown: inLine("Move the line down", "Alt+Shift+ArrowDown", () => editor.move(1), {
      can: () => hasLine() && list.index < editor.page.lines.length - 1, repeats,
    }),
    add: tool("Add a line", "Ctrl+I", "add", () => canEdit() && hasScan()),
    reshape: tool("Reshape lines", "Ctrl+E", "reshape", () => hasLine() && hasScan()),
    leave: {
      label: "Put the tool down, or leave the text", keys: ["Escape"],
      run: () => (outlines.tool === "select" ? byId("page-menu-button").focus() : editor.setTool("select")),
    },
    search: {
      label: "Search the collection", keys: ["Ctrl+K"], anywhere: true,
      can: () => source.canCorrect, run: () => byId("query").select(),
    },
    save: { label: "Save now", keys: ["Ctrl+S"], anywhere: true, run: () => openPages.saveAll() },
    help: { label: "List the keys", keys: ["F1"], anywhere: true, run: () => byId("help-dialog").showModal() },
    zoomIn: { label: "Zoom in", can: hasScan, run: () => viewer.zoom(1), repeats },
    zoomOut: { label: "Zoom out", can: hasScan, run: () => viewer.zoom(-1), repeats },
    fitPage: { label: "Show the whole page", can: hasScan, run: () => viewer.fit("page") },
    fitWidth: { label: "Fit the page's width", can: hasScan, run: () => viewer.fit("width") },
    turn: { label: "Turn the page clockwise", can: hasScan, run: () => editor.turn(-90), repeats },
    findLines: { label: "Replace the model’s lines by those found with the page this way up", can: canEdit, run: () => editor.findLines() },
    pageEarlier: { label: "Move the page up in the list", can: () => pages.canMove(-1), run: () => pages.move(-1) },
    pageLater: { label: "Move the page down in the list", can: () => pages.canMove(1), run: () => pages.move(1) },
    showCutouts: toggle("Show each line's handwriting above its text", "with-cutouts"),
    showOutlines: toggle("Show the outlines on the scan", "with-outlines"),
    showPages: toggle("Show the list of pages", "with-pages"),
    addFiles: { label: "Add images, PDFs, and their ALTO or PAGE files", run: () => byId("files").click() },
    download: { label: "Download the text or the lines", can: () => source.order.length > 0, run: () => downloads.open() },
    learn: { label: "Teach the model this handwriting", run: () => byId("learn-dialog").showModal() },
  };
}
