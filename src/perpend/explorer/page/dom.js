// Making elements, and the words on them. Whatever is shown goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value);
  }
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Text that was laid out for a terminal. Its lines wrap here, each at its own indent.
export function report(text) {
  const line = (each) => html("p", { class: `depth-${Math.min(Math.ceil(each.search(/\S|$/) / 4), 2)}` }, each.trim());
  return html("div", { class: "report" }, ...text.split("\n").map(line));
}

let words = {};
let column = 0;

export function word(key, blanks = {}) {
  const template = (words[`page.${key}`] ?? words[key])[column];
  return template.replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

export function speak(language, known = words) {
  words = known;
  column = language === "zh" ? 1 : 0;
  document.documentElement.lang = column ? "zh-Hans" : "en";
  for (const element of document.querySelectorAll("[data-word]")) {
    element.textContent = word(element.dataset.word);
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = word(element.dataset.label);
    if (element.matches("input")) element.placeholder = element.ariaLabel;
  }
}

let fading;

export function notice(text) {
  $("notice").textContent = text;
  $("notice").hidden = !text;
  clearTimeout(fading);
  fading = setTimeout(() => ($("notice").hidden = true), 6000 + 60 * text.length);
}

const blobOf = (text, type) => URL.createObjectURL(new Blob([text], { type }));

export function showPicture(source, description = "") {
  URL.revokeObjectURL($("picture").src);
  $("sheet").hidden = !source;
  $("picture").alt = description;
  if (source) $("picture").src = blobOf(source, "image/svg+xml");
}

export function download(name, text, type) {
  const link = html("a", { href: blobOf(text, type), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
