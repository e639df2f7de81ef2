// The mouse, touch and keys on the board. What they mean is up to the `actions`.

import { inSight, look, pan, pointOf, zoom, fit } from "./camera.js";
import { $ } from "./dom.js";
import { edgeAt, move, nodeAt, shown } from "./graph.js";
import { looks } from "./state.js";

const canvas = $("canvas");
const SLACK = 4;
const STEP = 20;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TOOL_KEYS = { x: "x", y: "y", o: "observe", l: "latent", s: "selected", e: "->", b: "<->", u: "--", Delete: "erase", Backspace: "erase" };

export function focusOn(node, scale = 0) {
  $("nodes").querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  node.element.setAttribute("tabindex", 0);
  node.element.focus({ preventScroll: true });
  if (scale || !inSight(node.element)) look({ x: node.at[0], y: node.at[1], scale: Math.max(scale, looks.camera.scale) });
}

function toward(from, [right, down]) {
  const cost = ({ at }) => {
    const [x, y] = [at[0] - from.at[0], at[1] - from.at[1]];
    const ahead = x * right + y * down;
    return ahead > 1 ? ahead + 2 * Math.abs(x * down - y * right) : Infinity;
  };
  return [...shown.nodes.values()].reduce((best, node) => (cost(node) < cost(best) ? node : best), from);
}

export function listen(actions) {
  const fingers = new Map();
  const span = () => {
    const [a, b] = [...fingers.values()];
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  };
  let press;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    fingers.set(event.pointerId, event);
    const [node, edge] = [nodeAt(event.target), edgeAt(event.target)];
    press = fingers.size > 1 ? null : { start: event, node, edge, at: pointOf(event), from: node?.at };
    canvas.setPointerCapture(event.pointerId);
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    const before = fingers.size === 2 && span();
    fingers.set(event.pointerId, event);
    if (before) return zoom(span() / before);
    if (!press) return;
    press.dragged ||= Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) > SLACK;
    if (!press.dragged) return;
    const at = pointOf(event);
    if (!press.node) pan(event.clientX - last.clientX, event.clientY - last.clientY);
    else if (actions.joining()) $("draft").setAttribute("d", `M${press.node.at} ${at}`);
    else move(press.node, at.map((value, axis) => value - press.at[axis] + press.from[axis]));
  });

  const release = (event) => {
    fingers.delete(event.pointerId);
    $("draft").setAttribute("d", "");
    const { node, edge, dragged, at } = press ?? {};
    press = null;
    if (!at) return;
    if (node && dragged && actions.joining()) {
      const target = nodeAt(document.elementFromPoint(event.clientX, event.clientY));
      if (target && target !== node) actions.join(node, target);
    } else if (dragged) {
      if (node) actions.moved();
    } else if (event.type === "pointerup") {
      if (node) actions.use(node);
      else actions.ground(at, edge);
    }
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [node, edge, way] = [nodeAt(event.target), edgeAt(event.target), ARROWS[event.key]];
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (way && node && event.shiftKey) {
      move(node, node.at.map((value, axis) => value + STEP * way[axis]));
      actions.moved("keys");
    } else if (way && node) focusOn(toward(node, way));
    else if (way) pan(-3 * STEP * way[0], -3 * STEP * way[1]);
    else if (node && (key === "Enter" || key === " ")) actions.use(node);
    else if (node && key === "F2") actions.use(node, "rename");
    else if (node && TOOL_KEYS[key]) actions.use(node, TOOL_KEYS[key]);
    else if (edge && ["Enter", "Delete", "Backspace"].includes(key)) actions.cut(edge);
    else if (key === "n") actions.add();
    else if (key === "+" || key === "=") zoom(1.25);
    else if (key === "-") zoom(0.8);
    else if (key === "0") fit();
    else if (key === "Escape") actions.clear();
    else return;
    event.preventDefault();
  });
}
