// The graph as text, with a fault marked where it stands.

import { $, html } from "./dom.js";

const [field, backdrop] = [$("text"), $("backdrop")];
const follow = () => backdrop.scrollTo(field.scrollLeft, field.scrollTop);
field.addEventListener("scroll", follow);

export function showText(text) {
  if (field.value !== text) field.value = text;
}

export function showFault(refusal, warnings = []) {
  $("syntax").textContent = refusal?.message ?? warnings.join("\n");
  $("syntax").className = refusal ? "error" : "";
  field.ariaInvalid = Boolean(refusal);
  const lines = field.value.split("\n");
  if (!refusal?.line || refusal.line > lines.length) return backdrop.replaceChildren();
  const chars = [...lines[refusal.line - 1]];
  const [before, after] = [chars.slice(0, refusal.column - 1).join(""), chars.slice(refusal.column).join("")];
  const line = html("span", { class: "line" }, before, html("mark", {}, chars[refusal.column - 1] ?? " "), after);
  const others = (some) => some.map((text) => `${text}\n`).join("");
  backdrop.replaceChildren(others(lines.slice(0, refusal.line - 1)), line, "\n", others(lines.slice(refusal.line)));
  follow();
}
