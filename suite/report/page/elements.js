// What every part of the page makes its elements with.
"use strict";
const signs = { fail: "✗", known: "△", missing: "?", note: "○", pass: "✓", skip: "–" };
const byId = id => document.getElementById(id);
const spelled = new Intl.NumberFormat("en").format;
const counted = (count, word) => `${spelled(count)} ${word}${count === 1 ? "" : "s"}`;
const countedOf = (count, all, word) => `${spelled(count)} of ${counted(all, word)}`;

// Strings become text nodes, so nothing from a driver is ever read as markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(child => child));
  return element;
}

function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const folded = (title, open, ...body) => Object.assign(make("details", "", make("summary", "", title), ...body), { open });
const button = (label, onclick) => Object.assign(make("button", "", label), { type: "button", onclick });

// The element shows the text.
function copyButton(text, element) {
  return button("Copy", async ({ target }) => {
    getSelection().selectAllChildren(element);
    try { await navigator.clipboard.writeText(text); } catch { document.execCommand("copy"); }
    target.textContent = "Copied";
    target.onblur = () => { target.textContent = "Copy"; };
  });
}

function replayLine(line) {
  const text = make("pre", "", line);
  return make("div", "replay", text, copyButton(line, text));
}
