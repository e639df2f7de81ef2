// Start the page, and wire its controls.

import { TOOLS, actions, adopt, chooseTool, inTurn, load, readTyping, requireNoDraft, restore, settle, type, undo } from "./actions.js";
import { fit, zoom } from "./camera.js";
import { $, download, html, notice, speak, word } from "./dom.js";
import { showLegend, shown } from "./graph.js";
import { focusOn, listen } from "./pointing.js";
import { ask, openFile, post } from "./server.js";
import { endRun, looks, recall, store, work } from "./state.js";
import { makeTabs } from "./views.js";

const PAUSE = 250;
const start = await post("start", {});
if (!recall(start.id)) {
  Object.assign(work, { text: start.text, places: start.places, tables: start.tables, ...start.ask });
  looks.language = navigator.language.startsWith("zh") ? "zh" : start.language;
}

$("tools").append(
  ...TOOLS.map((tool) => html("button", { "data-tool": tool, "data-word": `tool.${tool}`, "data-label": /\w/.test(tool) ? `tool.${tool}` : `name.${tool}`, onclick: () => chooseTool(tool) })),
);
$("examples").append(html("option", { value: "", "data-word": "examples" }), ...start.examples.map((name) => html("option", {}, name)));
makeTabs(actions);
listen(actions);

function relabel() {
  speak(looks.language, start.words);
  showLegend();
  chooseTool();
}

const open = (file) => file && inTurn(async () => adopt(await openFile(file), { file: file.name }));

const save = (view, name, type) => inTurn(async () => {
  await readTyping();
  requireNoDraft();
  if (!shown.key) throw new Error(word("empty"));
  download(name, (await ask("view", shown.key, { view, tab: looks.tab, places: work.places })).text, type);
});

const clicks = {
  open: () => $("file").click(),
  undo: () => undo(true),
  redo: () => undo(false),
  "save-text": () => save("text", "graph.txt", "text/plain"),
  "save-svg": () => save("svg", "graph.svg", "image/svg+xml"),
  help: () => $("keys").showModal(),
  arrange: () => inTurn(() => load({ places: [] })),
  clear: () => actions.pose({}),
  enlarge: () => ($("enlarge").ariaPressed = $("sheet").classList.toggle("large")),
  fit,
  smaller: () => zoom(0.8),
  larger: () => zoom(1.25),
  notice: () => notice(""),
  language() {
    looks.language = looks.language === "zh" ? "en" : "zh";
    relabel();
    actions.switched();
    inTurn(readTyping);
  },
};
for (const [id, click] of Object.entries(clicks)) $(id).addEventListener("click", () => click());

$("file").addEventListener("change", ({ target }) => {
  open(target.files[0]);
  target.value = "";
});
$("examples").addEventListener("change", ({ target }) => {
  const name = target.value;
  target.value = "";
  if (name) inTurn(async () => adopt(await post("example", { name }), { example: name }));
});
$("find").addEventListener("change", ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  const node = shown.nodes.get(target.value) ?? [...shown.nodes.values()].find(({ name }) => name.toLowerCase().includes(wanted));
  if (wanted && node) focusOn(node, 1);
  else if (wanted) notice(word("not_found", { name: target.value }));
});

let pause;
$("text").addEventListener("input", ({ target, isComposing }) => {
  type(target.value);
  clearTimeout(pause);
  if (!isComposing) pause = setTimeout(() => inTurn(readTyping), PAUSE);
});
$("text").addEventListener("compositionend", () => inTurn(readTyping));
$("text").addEventListener("blur", () => inTurn(readTyping).then(endRun));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("input, textarea")) return;
  event.preventDefault();
  undo(key === "z" && !event.shiftKey);
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
addEventListener("pagehide", store);

relabel();
settle();
inTurn(restore);
