// Pan and zoom.

import { $ } from "./dom.js";
import { looks } from "./state.js";

const canvas = $("canvas");
const LEAST = 0.02;
const MOST = 4;

// The camera is the point of the graph in the middle of the board, and the scale.
export function look(camera = looks.camera ?? { x: 0, y: 0, scale: 1 }) {
  looks.camera = camera;
  const { x, y, scale } = camera;
  const middle = `translate(${canvas.clientWidth / 2} ${canvas.clientHeight / 2})`;
  $("world").setAttribute("transform", `${middle} scale(${scale}) translate(${-x} ${-y})`);
}

export function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform($("world").getScreenCTM().inverse());
  return [x, y];
}

export function zoom(factor, [fixedX, fixedY] = [looks.camera.x, looks.camera.y]) {
  const { x, y, scale } = looks.camera;
  const next = Math.min(MOST, Math.max(LEAST, scale * factor));
  look({ x: fixedX + ((x - fixedX) * scale) / next, y: fixedY + ((y - fixedY) * scale) / next, scale: next });
}

export function pan(right, down) {
  const { x, y, scale } = looks.camera;
  look({ x: x - right / scale, y: y - down / scale, scale });
}

export function fit() {
  if (!canvas.clientWidth) return void (looks.camera = { x: 0, y: 0, scale: 1, fitted: true });
  const box = $("world").getBBox();
  const scale = Math.min(1.35, (canvas.clientWidth - 30) / box.width, (canvas.clientHeight - 60) / box.height);
  const fitted = Math.max(LEAST, scale);
  look({ x: box.x + box.width / 2, y: box.y + box.height / 2 + 14 / fitted, scale: fitted, fitted: true });
}

export function inSight(element) {
  const [inner, outer] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
  return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
}

// Until the user pans or zooms, the whole graph stays in sight.
new ResizeObserver(() => (looks.camera?.fitted ? fit() : looks.camera && look())).observe(canvas);

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), pointOf(event));
}, { passive: false });
