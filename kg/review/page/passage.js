// A passage with its marks, and the words that the reviewer has selected in one.

import { html } from "./common.js";

const shown = new WeakMap();

export function drawPassage(passage) {
  const pieces = passage.pieces.map(([text, marks]) =>
    marks.length ? html(marks.includes("evidence") ? "mark" : "span", { class: marks.join(" ") }, text) : text,
  );
  const cuts = `text${passage.start ? " cut-before" : ""}${passage.continues ? " cut-after" : ""}`;
  const text = html("p", { class: cuts, lang: passage.language }, pieces);
  shown.set(text, passage);
  const caption = [...new Set([passage.document, passage.key, passage.place])].filter(Boolean).join(" · ");
  return html("figure", {}, html("figcaption", { title: passage.id }, caption), text);
}

// Offsets count code points, as the graph's do. JavaScript's own would count 𠮷 twice.
export function selectedWords(within) {
  const selection = getSelection();
  if (!selection.rangeCount) return null;
  const range = selection.getRangeAt(0);
  const text = [...within.querySelectorAll(".text")].find((candidate) => range.intersectsNode(candidate));
  if (!text) return null;
  const inside = new Range();
  inside.selectNodeContents(text);
  const before = inside.cloneRange();
  if (text.contains(range.startContainer)) inside.setStart(range.startContainer, range.startOffset);
  if (text.contains(range.endContainer)) inside.setEnd(range.endContainer, range.endOffset);
  before.setEnd(inside.startContainer, inside.startOffset);
  const passage = shown.get(text);
  const words = inside.toString();
  const start = passage.start + [...before.toString()].length;
  return words.trim() ? { passage, words, span: [start, start + [...words].length] } : null;
}
