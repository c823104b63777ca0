"use strict";
const { sides, sheets, notes, grades, counterpart } = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const SVG_TAGS = new Set(["svg", "text", "rect", "path", "line", "title"]);
const ROWS_AT_FIRST = 300;
const WIDTH = 1200;
const areVersions = sheets.every((sheet) => sheet.oneSided);
const opened = new Set();
let rowLimit = ROWS_AT_FIRST;
let focus = null;

// Strings become text nodes, so nothing in a law or a comment can be taken for markup.
function make(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

const articleOf = (sheet, end, position) => sides[sheet.sides[end]].articles[position];
const articlesOf = (sheet, pair) => pair.ends.map((position, end) => articleOf(sheet, end, position));
const judgement = (pair) => pair.change ?? grades[pair.grade];
const gradeClass = (pair) => (pair.change ? (pair.same ? "g1" : pair.edits.flat().length ? "edited" : "g3") : `g${pair.grade}`);
const badge = (pair) => make("span", { class: `grade ${gradeClass(pair)}` }, judgement(pair));

function ribbon(sheet) {
  const bars = [44, 196];
  const svg = make("svg", { viewBox: `0 0 ${WIDTH} 252`, role: "img", "aria-label": "条文の対応を示す図" });
  const steps = sheet.sides.map((side) => WIDTH / sides[side].articles.length);
  const thickness = Math.max(0.6, Math.min(5, ...steps.map((step) => step / 4)));
  const weakest = sheet.pairs.length > 1000 ? counterpart : 1;
  for (const pair of sheet.pairs.filter((each) => each.grade >= weakest).sort((a, b) => a.grade - b.grade)) {
    const [from, to] = pair.ends.map((position, end) => (position + 0.5) * steps[end]);
    const names = articlesOf(sheet, pair).map((article) => article.name);
    svg.append(make("path", {
      d: `M${from} 56C${from} 126 ${to} 126 ${to} 196`,
      class: gradeClass(pair),
      "stroke-width": pair.grade >= counterpart ? thickness : thickness / 3,
      click: () => show(sheet, 0, pair.ends[0], pair),
    }, make("title", {}, `${names.join("\n")}\n${judgement(pair)}`)));
  }
  sheet.sides.forEach((side, end) => {
    const { name, articles } = sides[side];
    const alone = new Set(sheet.alone[end]);
    svg.append(make("text", { class: "name", y: end ? 246 : 16 }, name));
    articles.forEach((article, position) => {
      const x = position * steps[end];
      svg.append(make("rect", {
        x, y: bars[end], width: steps[end] * (steps[end] > 4 ? 0.9 : 1), height: 12,
        class: alone.has(position) ? "alone" : "",
        click: () => show(sheet, end, position),
      }, make("title", {}, article.name)));
      if (article.chapter && article.chapter !== articles[position - 1]?.chapter) {
        const next = articles.findIndex((other, index) => index > position && other.chapter !== article.chapter);
        const room = Math.floor((((next < 0 ? articles.length : next) - position) * steps[end] - 4) / 12);
        const label = article.chapter.length <= room ? article.chapter : room > 2 ? `${article.chapter.slice(0, room - 1).trim()}…` : "";
        svg.append(
          make("line", { class: "chapter", x1: x, x2: x, y1: end ? 208 : 26, y2: end ? 226 : 44 }),
          make("text", { x: x + 3, y: end ? 223 : 38 }, label, make("title", {}, article.chapter)),
        );
      }
    });
  });
  const kinds = new Map();
  for (const pair of sheet.pairs.filter((each) => each.grade).sort((a, b) => b.grade - a.grade)) {
    kinds.set(judgement(pair), [kinds.get(judgement(pair))?.[0] ?? pair, (kinds.get(judgement(pair))?.[1] ?? 0) + 1]);
  }
  const terms = sheet.glossary.slice(0, 12).map((both) => both.join(" ⇔ ")).join("、");
  return make("figure", {}, svg, make("figcaption", {},
    [...kinds.values()].map(([pair, count]) => make("span", {}, badge(pair), `${count}組`)),
    make("span", {}, sheet.oneSided
      ? `灰色の条は${sheet.oneSided.map((change, end) => `${change}（${sheet.alone[end].length}か条）`).join("と")}`
      : `灰色の条は対応なし（上 ${sheet.alone[0].length}か条、下 ${sheet.alone[1].length}か条）`),
    make("span", { class: "quiet hint" }, "線や条をクリックすると表に移ります"),
  ), terms && make("p", { class: "quiet" }, `対応すると推定した用語：${terms}`));
}

// The kind of mark on each code point, which is what offsets count.
function marksOf(text, sheet, pair, end) {
  const marks = new Array([...text].length).fill("");
  if (pair?.edits) pair.edits[end].forEach(([from, to]) => marks.fill("edit", from, to));
  if (!pair || pair.edits) return marks;
  const other = articlesOf(sheet, pair)[1 - end].lines.join("\n");
  const terms = sheet.glossary.filter((both) => other.includes(both[1 - end])).map((both) => [both[end], "term"]);
  const phrases = pair.shared.flatMap((group) => group.split(" ")).filter(Boolean).map((phrase) => [phrase, "same"]);
  for (const [phrase, kind] of [...terms, ...phrases]) {
    let at = 0;
    for (const before of text.split(phrase).slice(0, -1)) {
      at += [...before].length;
      marks.fill(kind, at, (at += [...phrase].length));
    }
  }
  return marks;
}

function articleText(article, sheet, pair, end) {
  const marks = marksOf(article.lines.join("\n"), sheet, pair, end);
  let offset = 0;
  const paragraphs = article.lines.map((line, index) => {
    const runs = [];
    for (const character of line) {
      const kind = marks[offset++];
      if (runs.at(-1)?.kind === kind) runs.at(-1).text += character;
      else runs.push({ kind, text: character });
    }
    offset += 1;
    return make("p", { style: `margin-left: ${Math.abs(article.depths[index])}em` },
      runs.map(({ kind, text }) => (kind ? make("mark", { class: kind }, text) : text)));
  });
  return make("div", { class: "text" }, make("div", { class: "quiet" }, article.place), pair && make("b", {}, article.name), paragraphs);
}

function pairRows(sheet, pair) {
  const articles = articlesOf(sheet, pair);
  const texts = () => make("tr", { class: "detail" }, make("td", { colspan: 4 },
    make("div", { class: "texts" }, articles.map((article, end) => articleText(article, sheet, pair, end)))));
  const toggle = () => {
    if (opened.delete(pair)) row.nextSibling.remove();
    else row.after(opened.add(pair) && texts());
    row.setAttribute("aria-expanded", opened.has(pair));
  };
  const row = make("tr", {
    class: pair.grade ? "pair" : "pair rejected", tabindex: 0, "aria-expanded": opened.has(pair), click: toggle,
    keydown: (event) => event.key === "Enter" && toggle(),
  },
  articles.map((article) => make("td", {}, article.name)),
  make("td", {}, badge(pair), pair.score !== null && make("span", { class: "quiet" }, pair.score.toFixed(2)),
    pair.verdict && make("div", { class: "decision" }, make("b", {}, pair.verdict), pair.signature)),
  make("td", { class: "shared" }, pair.edits ? editSummary(articles, pair) : brief(pair.shared)));
  return opened.has(pair) ? [row, texts()] : [row];
}

const brief = (texts) => texts.slice(0, 3).map((text) => (text.length > 24 ? `${text.slice(0, 23)}…` : text)).join("／");

function editSummary(articles, pair) {
  return pair.edits.map((spans, end) => {
    const text = [...articles[end].lines.join("\n")];
    const words = [...new Set(spans.map(([from, to]) => text.slice(from, to).join("")))].sort((a, b) => b.length - a.length);
    return spans.length > 0 && make("div", {}, `${end ? "右" : "左"}のみ：${brief(words.slice(0, 2))}`);
  });
}

const folded = (text) => text.normalize("NFKC").toLowerCase();

function matches(articles, extra = "") {
  return folded(byId("search").value).split(/\s+/).filter(Boolean).every((word) => {
    const number = word.match(/^第?(\d+)条?((?:[の_-]\d+)*)$/);
    if (number) return articles.some(({ key }) => key === number[1] + number[2].replace(/[の-]/g, "_"));
    const has = (article) => (article.folded ??= folded([article.name, ...article.lines].join("\n"))).includes(word);
    return articles.some(has) || folded(extra).includes(word);
  });
}

function isShown(sheet, pair) {
  if (focus) return focus.sheet === sheet && pair.ends[focus.end] === focus.position;
  const level = byId("level").value;
  // A grade means nothing between versions: the most rewritten article would be the first to go.
  const graded = pair.change ? level !== "decided" && (!pair.same || byId("same").checked) : pair.grade >= Number(level);
  const decided = pair.verdict && level !== "3";
  return (graded || decided) && matches(articlesOf(sheet, pair), `${pair.verdict} ${pair.signature}`);
}

function aloneList(sheet, end) {
  const articles = sheet.alone[end].map((position) => articleOf(sheet, end, position)).filter((article) => matches([article]));
  const [own, other] = [end, 1 - end].map((each) => sides[sheet.sides[each]].name);
  const heading = sheet.oneSided ? `${sheet.oneSided[end]}された条：${own}` : `${own}のうち、${other}に対応のない条`;
  const fill = (article) => ({ target }) => target.children.length === 1 && target.append(articleText(article));
  return make("div", {}, make("h3", {}, `${heading}（${articles.length}）`),
    articles.map((article) => make("details", { toggle: fill(article) }, make("summary", {}, article.name))));
}

function render() {
  const chosen = sheets.filter((sheet, index) => (focus ? focus.sheet === sheet : ["", `${index}`].includes(byId("sheet").value)));
  let count = 0;
  byId("tables").replaceChildren(...chosen.map((sheet) => {
    const pairs = sheet.pairs.filter((pair) => isShown(sheet, pair));
    const headers = [...sheet.sides.map((side) => sides[side].name), "判定・確認", sheet.oneSided ? "異なる語句" : "共通する語句"];
    const more = () => { rowLimit = Infinity; render(); };
    count += pairs.filter((pair) => pair.grade || byId("level").value === "decided").length;
    return make("div", {},
      make("table", {}, make("thead", {}, make("tr", {}, headers.map((text) => make("th", {}, text)))),
        make("tbody", {}, pairs.slice(0, rowLimit).flatMap((pair) => pairRows(sheet, pair)),
          !pairs.length && make("tr", {}, make("td", { colspan: 4, class: "quiet" }, "該当する組はありません。")))),
      pairs.length > rowLimit && make("button", { class: "more", click: more }, `残りの${pairs.length - rowLimit}組を表示`));
  }));
  const search = byId("search").value && `「${byId("search").value}」を含む`;
  const isEverything = areVersions && byId("same").checked && byId("level").value !== "decided";
  const level = isEverything ? "すべての条" : byId("level").selectedOptions[0].text;
  const condition = focus ? `${articleOf(focus.sheet, focus.end, focus.position).name}の組` : search + level;
  const key = areVersions ? "橙は異なる語句。" : "黄は共通する語句、緑は対応する用語。";
  byId("count").replaceChildren(make("span", {}, `${condition}：${count}組。`,
    make("span", { class: "hint" }, `行をクリックすると条文を並べて表示します。${key}`),
    focus && make("button", { class: "more", click: refilter }, "すべて表示")));
  byId("alone").replaceChildren(...chosen.map((sheet) => make("div", { class: "columns" }, aloneList(sheet, 0), aloneList(sheet, 1))));
}

function refilter() {
  focus = null;
  render();
}

function show(sheet, end, position, pair) {
  focus = { sheet, end, position };
  if (pair) opened.add(pair);
  render();
  byId("filters").parentNode.scrollIntoView();
}

byId("laws").append(...sides.flatMap((side) => side.details).map((text) => make("li", {}, text)));
byId("notes").append(...notes.map((text) => make("p", { class: "note" }, text)));
byId("ribbons").append(...sheets.map(ribbon));
byId("sheet").append(...sheets.map((sheet, index) => new Option(sheet.sides.map((side) => sides[side].name).join(" × "), index)));
byId("sheet").hidden = sheets.length === 1;
byId("same-label").hidden = !sheets.some((sheet) => sheet.oneSided);
if (areVersions) {
  byId("level").replaceChildren(new Option("変更のあった条", counterpart), byId("level").lastElementChild);
  byId("level").hidden = !sheets.some((sheet) => sheet.pairs.some((pair) => pair.verdict));
  byId("alone-heading").textContent = "削除・新設された条文";
}
byId("open").addEventListener("input", ({ target }) => {
  opened.clear();
  if (target.checked) sheets.forEach((sheet) => sheet.pairs.forEach((pair) => opened.add(pair)));
});
byId("filters").addEventListener("input", refilter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("print").addEventListener("click", () => print());
addEventListener("beforeprint", () => { rowLimit = Infinity; render(); });
render();
