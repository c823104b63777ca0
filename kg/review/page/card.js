// One entry in full: what is claimed, the words behind it, and what has been decided.

import { html, number, relation } from "./common.js";
import { isUndirected } from "./loops.js";
import { drawPassage } from "./passage.js";

const GRADES = ["不一致", "低い類似性", "高い類似性", "一致"];
const NOVELTY = {
  lacking: "Not in the ontology",
  contradicted: "The ontology contradicts it",
  implied: "The ontology implies it",
  stated: "The ontology states it",
};
const TERM_NOVELTY = { lacking: "Not in the dictionary", stated: "In the dictionary" };

function end(card, which) {
  const definition = card.definitions[which];
  return html(
    "div",
    { class: `end ${which}` },
    html("h2", {}, html("span", { class: which }, card[`${which}_name`])),
    html("code", {}, card[which]),
    definition && html("p", { title: definition }, definition),
  );
}

function statement(card) {
  const arrow = html("div", { class: `type${isUndirected(card.type) ? "" : " directed"}` }, relation(card.type));
  return html("div", { class: "statement" }, end(card, "head"), card.kind !== "term" && [arrow, end(card, "tail")]);
}

function facts(card, runNames) {
  const novelty = (card.kind === "term" ? TERM_NOVELTY : NOVELTY)[card.novelty];
  return html(
    "p",
    { class: "facts" },
    card.score != null && html("span", { class: "chip score" }, "Score ", html("b", {}, card.score.toFixed(2))),
    novelty && html("span", { class: `chip ${card.novelty}`, id: "novelty" }, novelty),
    card.runs.map((run) => html("span", { class: "muted", title: run }, runNames.get(run) ?? run)),
    card.kind !== "term" && html("code", { title: "Its id" }, card.id),
  );
}

function decision({ decision: made }, actions) {
  if (!made) return null;
  const what = made.corrected_to ? "Corrected" : made.verdict === "accepted" ? "Accepted" : "Rejected";
  const when = new Date(made.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html(
    "p",
    { class: `decision ${made.verdict}` },
    html("b", {}, what),
    made.corrected_to && [" to ", link(made.corrected_to.name, made.corrected_to.id, actions)],
    made.by_correction && made.verdict === "accepted" && " as a correction",
    made.corrections.grade != null && ` as grade ${made.corrections.grade}`,
    ` by ${made.who}, ${when}`,
    made.why && html("q", {}, made.why),
  );
}

const link = (text, id, actions) => html("button", { class: "link", click: () => actions.open(id) }, text);

function grades(card, actions) {
  const button = (grade) =>
    html(
      "button",
      { "aria-pressed": String(grade === card.grade), click: () => actions.grade(grade) },
      html("kbd", {}, grade),
      html("span", { lang: "ja" }, GRADES[grade]),
    );
  return html("p", { class: "grades" }, [3, 2, 1, 0].map(button));
}

function evidence(card) {
  if (!card.passages.length) {
    const quotes = card.decision?.quotes ?? [];
    const note = quotes.length ? "No run gives evidence for it now. These words were quoted with the decision." : "It has no passage.";
    return [html("p", { class: "muted" }, note), quotes.map((quote) => html("blockquote", {}, quote))];
  }
  if (card.kind === "pair") return html("div", { class: "pair" }, card.passages.map(drawPassage));
  return drawPassage(card.passages[0]);
}

function further(card) {
  if (card.kind === "pair" || card.passages.length < 2) return null;
  const shown = card.passages.length - 1;
  const all = card.passage_count - 1;
  const title = `Other passages (${shown < all ? `${shown} of ${number(all)}` : all})`;
  return html("section", { class: "further" }, html("h3", {}, title), card.passages.slice(1).map(drawPassage));
}

function details(card, actions) {
  const text = (value) => (Array.isArray(value) ? value.map(text).join(" · ") : typeof value === "number" ? number(value) : String(value));
  const rows = [
    ...card.links.map((one) => [relation(one.type), [link(one.name, one.id, actions), ` (${one.status})`]]),
    ...Object.entries(card.details).map(([name, value]) => [relation(name), text(value)]),
  ];
  return rows.length > 0 && html("dl", { class: "details" }, rows.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

export function drawCard(card, runNames, actions) {
  return html(
    "article",
    { "data-id": card.id },
    statement(card),
    facts(card, runNames),
    decision(card, actions),
    card.kind === "pair" && grades(card, actions),
    evidence(card),
    details(card, actions),
    card.kind === "claim" && html("section", {}, html("h3", {}, "Loops"), html("div", { id: "loops" }, html("p", { class: "muted" }, "Looking for loops…"))),
    further(card),
  );
}
