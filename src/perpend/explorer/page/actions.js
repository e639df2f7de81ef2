// What the user does to the graph and the question, and how the page is brought up to date.

import { fit, inSight, look } from "./camera.js";
import { $, notice, word } from "./dom.js";
import { showFault, showText } from "./editor.js";
import { question, show, shown } from "./graph.js";
import { ask, post } from "./server.js";
import { canTravel, change, looks, store, travel, work } from "./state.js";
import { answer, forgetMarks } from "./views.js";

export const TOOLS = ["ask", "x", "y", "observe", "latent", "selected", "node", "->", "<->", "--", "rename", "erase"];
const EDGE_TOOLS = ["->", "<->", "--"];
const NO_QUESTION = { x: [], y: [], given: [], evidence: [] };
const MOST_ABSENT = 200;
let tool = "ask";
let source = null;

export function settle() {
  const practising = looks.tab === "practice";
  $("undo").disabled = practising || !canTravel(true);
  $("redo").disabled = practising || !canTravel(false);
  $("save-text").disabled = $("save-svg").disabled = practising;
  if (!store()) notice(word("unsaved"));
}

function update() {
  answer();
  settle();
}

// Changes take turns, since each starts from what the one before it has left.
let turn = Promise.resolve();
export function inTurn(job) {
  const run = async () => {
    document.body.classList.add("busy");
    try {
      await job();
    } catch (refusal) {
      notice(refusal.message);
    }
    document.body.classList.remove("busy");
  };
  return (turn = turn.then(run));
}

// `values` become the work only if Python takes them; until then the last good graph stays.
// The user may click and type meanwhile, so the rest of the work is read only afterwards.
export async function load(values = {}, { edit, kind, undoable = true, typed = false, renamed = (name) => name } = {}) {
  const { text, places } = { ...work, ...values };
  const said = await post("graph", { text, places, edit });
  const known = new Set(shown.nodes.keys());
  if (said.key !== shown.key) forgetMarks();
  show(said, renamed);
  const next = { ...work, ...values, text: said.text, places: said.nodes.map(({ name, at }) => [name, at]) };
  const stays = (name) => typed || !undoable || shown.nodes.has(name);
  for (const side of ["x", "y", "given"]) next[side] = next[side].map(renamed).filter(stays);
  next.evidence = next.evidence.map(([name, state]) => [renamed(name), state]).filter(([name]) => stays(name));
  if (edit?.[0] === "latent") next.given = next.given.filter((name) => name !== edit[1]);
  if (edit?.[0] === "rename") next.aliases = [...next.aliases, edit.slice(1)];
  next.places.push(...places.filter(([name]) => !shown.nodes.has(name) && stays(name)).slice(0, MOST_ABSENT));
  if (next.draft === said.text) next.draft = null;
  if (undoable && !typed) change(next, kind);
  else Object.assign(work, next);

  const hidden = said.nodes.some((node) => known.size && !known.has(node.name) && !inSight(node.element));
  if (said.arranged || !looks.camera || hidden) fit();
  else look();
  showText(work.draft ?? work.text);
  if (work.draft === null) showFault(null, said.warnings);
  if (edit) notice("");
  update();
}

export function type(draft) {
  change({ draft }, "typing");
  $("undo").disabled = false;
}

export async function readTyping() {
  if (work.draft === null) return;
  try {
    await load({ text: work.draft }, { typed: true });
  } catch (refusal) {
    showFault(refusal);
    settle();
  }
}

export function requireNoDraft() {
  if (work.draft !== null) throw new Error(word("mend"));
}

export async function adopt(found, origin) {
  const { text, places = [], tables = null, ask = {}, warnings = [] } = found;
  if (looks.tab === "practice") looks.tab = found.choices ? "blanket" : "paths";
  looks.camera = null;
  await load({ ...NO_QUESTION, ...ask, text, draft: null, places, tables, source: origin, aliases: [] });
  notice(warnings.join("\n"));
}

export async function restore() {
  showText(work.draft ?? work.text);
  await load({}, { undoable: false });
  await readTyping();
}

export const undo = (back) => looks.tab !== "practice" && inTurn(() => {
  travel(back);
  return restore();
});

function edit(words, options = {}) {
  return inTurn(() => {
    requireNoDraft();
    const places = [...work.places, ...(options.at ? [["", options.at]] : [])];
    return load({ places }, { edit: words, ...options });
  });
}

// Put a node on one side of the question, or with null on none.
function assign(name, side, evidence = []) {
  const asked = question();
  const values = { evidence: [...asked.evidence.filter(([other]) => other !== name), ...evidence] };
  for (const each of ["x", "y", "given"]) {
    values[each] = [...asked[each].filter((other) => other !== name), ...(each === side ? [name] : [])];
  }
  change(values);
  update();
}

function startEdge(node) {
  source?.element.classList.remove("source");
  source = node;
  source?.element.classList.add("source");
}

export function chooseTool(next = tool) {
  tool = $("canvas").dataset.tool = next;
  startEdge(null);
  for (const button of $("tools").children) button.ariaPressed = button.dataset.tool === tool;
  for (const { element } of shown.edges) element.setAttribute("tabindex", tool === "erase" ? 0 : -1);
  $("hint").textContent = word(`hint.${EDGE_TOOLS.includes(tool) ? "edge" : tool}`);
}

function rename({ name }) {
  $("name").value = name;
  $("renaming").returnValue = "";
  $("renaming").onclose = () => {
    const next = $("name").value.trim();
    if ($("renaming").returnValue) edit(["rename", name, next], { renamed: (each) => (each === name ? next : each) });
  };
  $("renaming").showModal();
  $("name").select();
}

export const actions = {
  joining: () => EDGE_TOOLS.includes(tool),
  join: (from, to, mark = tool) => edit(["edge", from.name, mark, to.name]),
  cut: ({ ends, mark }) => edit(["cut", ends[0], mark, ends[1]]),
  add: (at) => edit(["node"], { at }),

  use(node, how = tool) {
    const { name } = node;
    const asked = question();
    const side = ["x", "y", "given"].find((each) => asked[each].includes(name));
    if (EDGE_TOOLS.includes(how)) {
      if (source && source.name !== name) actions.join(source, node, how);
      startEdge(source ? null : node);
    } else if (how === "latent" || how === "selected") edit([how, name]);
    else if (how === "erase") edit(["remove", name]);
    else if (how === "rename" || how === "node") rename(node);
    else if (node.traits.includes("selected")) notice(word("is_selected", { name }));
    else {
      const free = ["x", "y"].find((each) => !asked[each].length) ?? "given";
      const wanted = { ask: side ?? free, observe: "given" }[how] ?? how;
      assign(name, wanted === side ? null : wanted);
    }
  },

  ground(at, edge) {
    startEdge(null);
    if (tool === "node") actions.add(at);
    else if (tool === "erase" && edge) actions.cut(edge);
  },

  moved(kind) {
    const places = [...shown.nodes.values()].map(({ name, at }) => [name, at]);
    inTurn(() => load({ places }, { kind }));
  },

  clear() {
    if (source) return startEdge(null);
    actions.pose({});
  },

  pose({ x = [], y = [], given = [] }) {
    change({ x, y, given, evidence: work.evidence.filter(([name]) => given.includes(name)) });
    update();
  },

  // Python is asked first, so that impossible evidence never enters the work.
  observe: (name, state) => inTurn(async () => {
    const { evidence } = question();
    const again = evidence.some(([node, old]) => node === name && old === state);
    const more = again ? [] : [[name, state]];
    if (!again) await ask("view", shown.key, { view: "posterior", evidence: [...evidence, ...more] });
    const selected = shown.nodes.get(name).traits.includes("selected");
    assign(name, again || selected ? null : "given", more);
  }),

  switched: update,

  tryOut: (exercise) => inTurn(() => adopt(exercise, null)),
};
