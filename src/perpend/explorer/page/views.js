// The verdict and the tabs below it, from what Python says.

import { $, html, report, showPicture, word } from "./dom.js";
import { mark, question, shown } from "./graph.js";
import { practise } from "./practice.js";
import { ask, latest } from "./server.js";
import { looks, work } from "./state.js";

const TABS = ["paths", "moral", "blanket", "implied", "adjust", "numbers", "posterior", "practice"];
const view = $("view");
const marks = { verdict: {}, view: null, row: null };
let actions;

function remark() {
  const own = marks.row ?? marks.view;
  mark(own ? { ...(looks.tab === "paths" && { reached: marks.verdict.reached }), ...own } : marks.verdict);
}

const paragraphs = (lines = [], attributes = {}) => lines.map((line) => html("p", attributes, line));

const answerClick = latest(async (outdated) => {
  if (looks.tab === "practice") return;
  let said = { verdict: word(shown.key ? "start" : "empty") };
  try {
    if (shown.key && question().x.length) said = await ask("click", shown.key);
  } catch (refusal) {
    said = { verdict: refusal.message };
  }
  if (outdated()) return;
  marks.verdict = said;
  $("verdict").className = { true: "separated", false: "connected" }[said.separated] ?? "";
  $("verdict").replaceChildren(html("h2", {}, said.verdict), ...paragraphs(said.reasons));
  remark();
});

function row({ text, badge, kind, details = [], ask: posed, marks: own }) {
  const choose = ({ currentTarget }) => {
    if (posed) return actions.pose(posed);
    const chosen = currentTarget.ariaCurrent !== "true";
    for (const other of view.querySelectorAll(".row")) other.ariaCurrent = chosen && other === currentTarget;
    marks.row = chosen ? own : null;
    remark();
  };
  const lead = badge ? [html("span", { class: `badge ${kind}` }, badge)] : [];
  const asked = question();
  const current = Boolean(posed) && ["x", "y", "given"].every((side) => `${posed[side].toSorted()}` === `${asked[side].toSorted()}`);
  return html("button", { class: "row", "aria-current": current, onclick: choose }, ...lead, text, ...details.map((line) => html("small", {}, line)));
}

// The same bars stay on the page while the evidence changes, so that they are seen to move.
let bars = { shape: null };

function showBars(all) {
  // In a long list, X and Y stay in sight while evidence is chosen further down.
  const { x, y } = question();
  const pinned = all.length > 8 ? all.filter(({ name }) => name === x[0] || name === y[0]) : [];
  const rest = all.filter((node) => !pinned.includes(node));
  const nodes = [...pinned, ...rest];
  const shape = JSON.stringify([pinned.length, nodes.map(({ name, states }) => [name, states.map(([state]) => state)])]);
  const bar = (name, state) => {
    const track = html("span", { class: "track" }, html("span", { class: "level" }), html("span", { class: "prior" }));
    const attributes = { class: "bar", title: `${name} = ${state}`, onclick: () => actions.observe(name, state) };
    return html("button", attributes, html("span", {}, state), track, html("span"));
  };
  if (bars.shape !== shape) {
    const blocks = (some) => some.flatMap(({ name, states }) => [html("h3", {}, name), ...states.map(([state]) => bar(name, state))]);
    bars = { shape, element: html("div", {}, html("div", { class: "pinned" }, ...blocks(pinned)), ...blocks(rest)) };
  }
  const buttons = bars.element.querySelectorAll(".bar");
  nodes.flatMap(({ states }) => states).forEach(([, chance, prior, given], number) => {
    buttons[number].ariaPressed = given;
    buttons[number].querySelector(".level").style.width = `${100 * chance}%`;
    buttons[number].querySelector(".prior").style.left = `${100 * prior}%`;
    buttons[number].lastChild.textContent = chance.toFixed(3);
  });
  return bars.element;
}

function showView(said) {
  const before = [...(said.title ? [html("h3", {}, said.title)] : []), ...(said.text ? [report(said.text)] : []), ...paragraphs(said.lines, { class: "quiet" })];
  const middle = said.bars ? showBars(said.bars) : html("div", {}, ...(said.rows ?? []).map(row));
  const after = paragraphs(said.after, { class: "quiet" });
  const focused = [...view.querySelectorAll(".row")].indexOf(document.activeElement);
  for (const old of [...view.childNodes]) if (old !== middle) old.remove();
  if (!middle.isConnected) view.append(middle);
  middle.before(...before);
  middle.after(...after);
  view.querySelectorAll(".row")[focused]?.focus();
  showPicture(said.picture, said.text);
}

const answerView = latest(async (outdated) => {
  view.ariaBusy = true;
  if (looks.tab === "practice") await practise(outdated, actions);
  else {
    let said = {};
    try {
      const places = looks.tab === "moral" ? work.places : [];
      if (shown.key) said = await ask("view", shown.key, { view: looks.tab, places });
    } catch (refusal) {
      said = { lines: [refusal.message] };
    }
    if (outdated()) return;
    marks.view = said.marks;
    showView(said);
    remark();
  }
  view.ariaBusy = false;
});

export function answer() {
  Object.assign(marks, { view: null, row: null });
  document.body.classList.toggle("practising", looks.tab === "practice");
  for (const tab of $("tabs").children) {
    tab.ariaSelected = tab.dataset.tab === looks.tab;
    tab.tabIndex = tab.dataset.tab === looks.tab ? 0 : -1;
  }
  remark();
  answerClick();
  answerView();
}

// The numbers in the marks are those of the graph that they were made for.
export const forgetMarks = () => (marks.verdict = {});

export function makeTabs(given) {
  actions = given;
  const open = (tab) => {
    looks.tab = tab;
    actions.switched();
  };
  const step = ({ key }, number) => {
    const way = { ArrowRight: 1, ArrowLeft: TABS.length - 1 }[key];
    if (!way) return;
    open(TABS[(number + way) % TABS.length]);
    $("tabs").children[(number + way) % TABS.length].focus();
  };
  $("tabs").append(...TABS.map((tab, number) => html("button", {
    role: "tab", "data-tab": tab, "data-word": `tab.${tab}`, onclick: () => open(tab), onkeydown: (event) => step(event, number),
  })));
}
