// The graph on the board: shapes as Python measured them, and the marks of an answer.

import { $, html, svg, word } from "./dom.js";
import { work } from "./state.js";

export const shown = { key: null, nodes: new Map(), edges: [] };

// The question, less the nodes that are typed away for the moment. They come back with their roles.
export function question() {
  const usable = (name) => shown.nodes.has(name) && !shown.nodes.get(name).traits.includes("selected");
  const [x, y, given] = [work.x, work.y, work.given].map((names) => names.filter(usable));
  const evidence = work.evidence.filter(([name]) => given.includes(name) || (shown.nodes.has(name) && !usable(name)));
  return { x, y, given, evidence };
}

const moved = ([x, y]) => ({ transform: `translate(${x} ${y})` });

function body([rx, ry]) {
  const ring = (name, more) => svg("ellipse", { class: name, rx: rx + more, ry: ry + more });
  return [ring("halo", 6), ring("ring", 3), ring("body", 0)];
}

const cross = (at) =>
  svg("g", { class: "cross", ...moved(at) }, svg("circle", { r: 8 }), svg("path", { d: "M-3.3-3.3 3.3 3.3M-3.3 3.3 3.3-3.3" }));

const dot = ([cx, cy]) => svg("circle", { class: "dot", cx, cy, r: 4.5 });

function tag(text, at, kind = "") {
  const width = 8 + [...text].reduce((sum, char) => sum + (char > "\u2e7f" ? 10 : 6.2), 0);
  const box = svg("rect", { x: -width / 2, y: -7, width, height: 14, rx: 7 });
  return svg("g", { class: `tag ${kind}`, ...moved(at) }, box, svg("text", { y: 3.6 }, text));
}

export function show({ key, nodes, edges }, renamed) {
  const focused = renamed(nodeAt(document.activeElement)?.name);
  const hadFocus = $("canvas").contains(document.activeElement);
  shown.key = key;
  shown.nodes = new Map(nodes.map((node) => [node.name, node]));
  shown.edges = edges;
  for (const node of nodes) {
    const lines = node.lines.map((line, k) => svg("text", { y: 4.9 + 16.8 * (k - (node.lines.length - 1) / 2) }, line));
    node.badges = svg("g");
    const attributes = { class: "node", role: "button", tabindex: -1, "data-name": node.name, ...moved(node.at) };
    node.element = svg("g", attributes, svg("title", {}, node.name), ...body(node.radii), ...lines, node.badges);
  }
  edges.forEach((edge, number) => {
    const parts = [["reach", edge.curve], ["curve", edge.curve], ["heads", edge.heads]];
    const attributes = { class: "edge", "data-number": number, "aria-label": edge.ends.join(` ${edge.mark} `) };
    edge.element = svg("g", attributes, ...parts.map(([name, d]) => svg("path", { class: name, d })));
  });
  $("nodes").replaceChildren(...nodes.map((node) => node.element));
  $("edges").replaceChildren(...edges.map((edge) => edge.element));
  $("names").replaceChildren(...nodes.map((node) => html("option", { value: node.name })));
  const first = shown.nodes.get(focused) ?? nodes[0];
  first?.element.setAttribute("tabindex", 0);
  if (hadFocus) (first?.element ?? $("canvas")).focus({ preventScroll: true });
}

export const nodeAt = (target) => shown.nodes.get(target?.closest?.(".node")?.dataset.name);
export const edgeAt = (target) => shown.edges[target?.closest?.(".edge")?.dataset.number];

// While a node is dragged its edges are straight. Python routes them again when it is dropped.
export function move(node, at) {
  node.at = at;
  node.element.setAttribute("transform", moved(at).transform);
  for (const { ends, element } of shown.edges.filter((edge) => edge.ends.includes(node.name))) {
    element.querySelector(".curve").setAttribute("d", `M${ends.map((name) => shown.nodes.get(name).at).join(" ")}`);
    element.querySelector(".heads").setAttribute("d", "");
  }
}

export function mark(marks) {
  const asked = question();
  const blocks = new Set(marks.blocks);
  const roles = new Map(marks.roles?.map(([name, ...role]) => [name, role]));
  [...shown.nodes.values()].forEach((node, number) => {
    const side = ["x", "y"].find((each) => asked[each].includes(node.name))?.toUpperCase();
    const [role, roleWord] = roles.get(node.name) ?? [];
    const traits = [...node.traits];
    if (asked.given.includes(node.name)) traits.push("observed");
    if (marks.reached?.[number] === "1") traits.push("reached");
    if (blocks.has(node.name)) traits.push("blocks");
    const classes = ["node", ...traits, side && "asked", role].filter(Boolean).join(" ");
    const label = [node.name, side, roleWord, ...traits.map((trait) => word(`key.${trait}`))].filter(Boolean).join(", ");
    if (node.element.getAttribute("aria-label") === label && node.classes === classes) return;
    node.element.setAttribute("class", (node.classes = classes));
    node.element.setAttribute("aria-label", label);
    const below = roleWord ?? (traits.includes("selected") && word("tag.selected"));
    const badges = [side && tag(side, node.letter, "letter"), below && tag(below, node.word)];
    badges.push(blocks.has(node.name) ? cross(node.cross) : dot(node.cross));
    node.badges.replaceChildren(...badges.filter(Boolean));
  });
  const styles = new Map();
  for (const style of ["strong", "blocked", "opens", "open"]) marks[style]?.forEach((number) => styles.set(number, style));
  shown.edges.forEach(({ element }, number) => element.setAttribute("class", `edge ${styles.get(number) ?? ""}`));
}

export function showLegend() {
  const entry = (key, sample) =>
    html("span", {}, svg("svg", { width: 26, height: 24, viewBox: "-13 -12 26 24", "aria-hidden": true }, sample), word(`key.${key}`));
  const nodes = ["observed", "latent", "selected", "reached"].map((trait) =>
    entry(trait, svg("g", { class: `node ${trait}` }, ...body([6, 6]), dot([6, 6]))));
  const edges = ["open", "opens"].map((style) =>
    entry(style, svg("g", { class: `edge ${style}` }, svg("path", { class: "curve", d: "M-12 0H12" }))));
  $("legend").replaceChildren(...nodes, entry("blocks", cross([0, 0])), ...edges);
}
