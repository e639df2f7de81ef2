// What the user does to the graph and the question, and how the page is brought up to date.

import { fit, inSight, look } from "./camera.js";
import { $, notice, word } from "./dom.js";
import { showFault, showText } from "./editor.js";
import { show, shown } from "./graph.js";
import { post } from "./server.js";
import { canTravel, change, looks, store, travel, work } from "./state.js";
import { answer, forgetMarks } from "./views.js";

export const TOOLS = ["ask", "x", "y", "observe", "latent", "selected", "node", "->", "<->", "--", "rename", "erase"];
const EDGE_TOOLS = ["->", "<->", "--"];
const NO_QUESTION = { x: [], y: [], given: [], evidence: [] };
let tool = "ask";
let source = null;

export function settle() {
  $("undo").disabled = !canTravel(true);
  $("redo").disabled = !canTravel(false);
  if (!store()) notice(word("unsaved"));
}

function update() {
  answer();
  settle();
}

// Changes take turns, since each starts from what the one before it has left.
let turn = Promise.resolve();
export const inTurn = (job) => (turn = turn.then(job).catch((refusal) => notice(refusal.message)));

// `values` become the work only if Python takes them; until then the last good graph stays.
export async function load(values = {}, { edit, kind, undoable = true, renamed = (name) => name } = {}) {
  const next = { ...work, ...values };
  const said = await post("graph", { text: next.text, places: next.places, edit });
  const isNew = said.key !== shown.key;
  const known = new Set(shown.nodes.keys());
  show(said);
  const selected = new Set(said.nodes.filter((node) => node.traits.includes("selected")).map((node) => node.name));
  const usable = (name) => shown.nodes.has(name) && !selected.has(name);
  for (const side of ["x", "y", "given"]) next[side] = next[side].map(renamed).filter(usable);
  next.evidence = next.evidence.filter(([name]) => next.given.includes(name));
  // A node that is typed away for a moment comes back to its place.
  const absent = kind === "typing" ? next.places.filter(([name]) => !shown.nodes.has(name)).slice(0, 50) : [];
  Object.assign(next, { text: said.text, places: [...said.nodes.map(({ name, at }) => [name, at]), ...absent] });
  if (undoable) change(next, kind);
  else Object.assign(work, next);
  const hidden = said.nodes.some((node) => known.size && !known.has(node.name) && !inSight(node.element));
  if (said.arranged || !looks.camera || hidden) fit();
  else look();
  if (looks.typed === said.text || "text" in values !== (kind === "typing")) looks.typed = null;
  if (looks.typed === null) {
    showText(said.text);
    showFault(null, said.warnings);
  }
  if (isNew) forgetMarks();
  update();
}

export async function readTyping() {
  if (looks.typed === null) return;
  try {
    await load({ text: looks.typed }, { kind: "typing" });
  } catch (refusal) {
    showFault(refusal);
    settle();
  }
}

export async function adopt(found, origin) {
  const { text, places = [], tables = null, ask = {}, warnings = [] } = found;
  looks.camera = null;
  await load({ ...NO_QUESTION, ...ask, text, places, tables, source: origin });
  notice(warnings.join("\n"));
}

export const undo = (back) => inTurn(() => {
  if (looks.typed === null || !back) travel(back);
  return load({ text: work.text }, { undoable: false });
});

function edit(words, options = {}) {
  return inTurn(() => {
    if (looks.typed !== null) throw new Error(word("mend"));
    const places = [...work.places, ...(options.at ? [["", options.at]] : [])];
    return load({ text: work.text, places }, { edit: words, ...options });
  });
}

// Put a node on one side of the question, or with null on none.
function assign(name, side, evidence = []) {
  const values = { evidence: [...work.evidence.filter(([other]) => other !== name), ...evidence] };
  for (const each of ["x", "y", "given"]) {
    values[each] = [...work[each].filter((other) => other !== name), ...(each === side ? [name] : [])];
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
    const side = ["x", "y", "given"].find((each) => work[each].includes(name));
    if (EDGE_TOOLS.includes(how)) {
      if (source && source.name !== name) actions.join(source, node, how);
      startEdge(source ? null : node);
    } else if (how === "latent" || how === "selected") edit([how, name]);
    else if (how === "erase") edit(["remove", name]);
    else if (how === "rename" || how === "node") rename(node);
    else if (node.traits.includes("selected")) notice(word("is_selected", { name }));
    else {
      const free = ["x", "y"].find((each) => !work[each].length) ?? "given";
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

  observe(name, state) {
    const again = work.evidence.some(([node, old]) => node === name && old === state);
    if (shown.nodes.get(name).traits.includes("selected")) notice(word("is_selected", { name }));
    else assign(name, again ? null : "given", again ? [] : [[name, state]]);
  },

  refuse(refusal) {
    notice(refusal.message);
    assign(work.evidence.at(-1)[0], null);
  },

  switched: update,

  tryOut(question) {
    looks.tab = question.choices ? "blanket" : "paths";
    document.body.classList.remove("practising");
    inTurn(() => adopt(question, null));
  },
};
