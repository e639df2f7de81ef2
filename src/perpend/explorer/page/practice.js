// The tab of practice questions.

import { $, html, report, showPicture, word } from "./dom.js";
import { post } from "./server.js";
import { looks } from "./state.js";

export async function practise(outdated, actions) {
  const quiz = looks.quiz;
  const { number } = quiz;
  let said;
  try {
    said = await post("quiz", quiz);
  } catch (refusal) {
    return $("view").replaceChildren(refusal.message);
  }
  if (outdated()) return;
  if (quiz.reply) quiz.results[quiz.number] = said.right;
  const go = (values) => {
    Object.assign(quiz, { reply: "" }, values);
    actions.switched();
  };
  const button = (key, onclick, kind = "") => html("button", { class: kind, onclick }, word(key));
  const choices = (...buttons) => html("div", { class: "choices" }, ...buttons);
  $("verdict").className = "";
  $("verdict").replaceChildren(html("p", { class: "quiet" }, word("number", { number: quiz.number + 1 })), html("h2", {}, said.question));
  const parts = [];

  if (quiz.reply) {
    parts.push(
      html("h3", { class: said.right ? "right" : "wrong", role: "status" }, said.said),
      report(said.solution),
      html("p", { class: "lesson" }, said.lesson),
      choices(button("next", () => go({ number: number + 1 }), "main"), button("try", () => actions.tryOut(said))),
    );
  } else if (said.choices) {
    const toggle = ({ target }) => (target.ariaPressed = target.ariaPressed !== "true");
    const nodes = said.choices.map((name) => html("button", { "aria-pressed": false, onclick: toggle }, name));
    const picked = () => nodes.filter((node) => node.ariaPressed === "true").map((node) => node.textContent);
    parts.push(choices(...nodes), choices(button("check", () => go({ reply: `{${picked().join(" ")}}` }), "main")));
  } else parts.push(choices(...["yes", "no"].map((reply) => button(reply, () => go({ reply })))));

  const reseed = ({ target }) => target.validity.valid && go({ seed: Number(target.value), number: 0, results: [] });
  const seed = html("input", { id: "seed", type: "number", min: 0, max: 1e9, value: quiz.seed, onchange: reseed });
  const score = word("score", { right: quiz.results.filter(Boolean).length, count: quiz.results.length });
  const hadFocus = $("view").contains(document.activeElement);
  $("view").replaceChildren(...parts, html("p", { class: "quiet" }, score), html("label", { class: "quiet" }, word("seed"), seed));
  if (hadFocus) $("view").querySelector("button").focus();
  showPicture(said.picture, said.text);
}
