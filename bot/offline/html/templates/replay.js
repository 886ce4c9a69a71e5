"use strict";
// The issues stay data until they scroll into view, so a page of thousands opens at once.
const BATCH = 25;
const byId = (id) => document.getElementById(id);
const issues = JSON.parse(byId("data").textContent);
const tiles = document.querySelectorAll("[data-action]");
let matching = [];

// Strings among the children become text nodes, never markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children.filter(Boolean));
  return node;
}

// The only markup: the bot's own comment, which was rendered with all foreign tags escaped.
function comment(html) {
  return Object.assign(element("div", "comment"), { innerHTML: html });
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function thread(steps) {
  const changes = steps.flatMap((step) => step.changes).length;
  const summary = `Afterwards: ${counted(steps.length, "event")}, ${counted(changes, "change")} by the bot`;
  const rows = steps.map((step) =>
    element("div", "step",
      element("p", "", element("span", "quiet", `${step.at} `), element("b", "", step.what), step.text && `: ${step.text}`),
      ...step.changes.map(([words, html]) =>
        element("div", "change", element("b", "", `The bot ${words}`), html && comment(html)))));
  return Object.assign(element("details", "thread", element("summary", "quiet", summary), ...rows), { open: changes > 0 });
}

function opinion(model) {
  const silence = model.failure ? `No opinion (${model.failure}), so the rules' outcome stands.` : "No comment: it had nothing to add.";
  return element("div", "opinion",
    element("p", "", element("b", "", "With the language model"), element("span", "quiet", ` · ${counted(model.tokens, "token")}`)),
    model.comment ? comment(model.comment) : element("div", "silence quiet", silence));
}

function answer(it) {
  const by = [it.author, it.date].filter(Boolean).map((part) => ` · ${part}`).join("");
  return element("div", "answer",
    element("p", "", element("b", "", "The maintainer's first answer"), element("span", "quiet", by)),
    Object.assign(element("pre", "body", it.text), { tabIndex: 0 }));
}

function card(issue) {
  const name = issue.url ? Object.assign(element("a", "", issue.id), { href: issue.url }) : issue.id;
  const labels = (names, className) => names.map((it) => element("span", className, it));
  const verdict = `${issue.category}, ${Math.round(100 * issue.confidence)}% sure${issue.rule ? ` · rule ${issue.rule}` : ""}`;
  const silence = `No comment: ${issue.reason ?? "the reporter would learn nothing from one"}.`;
  return element("article", "card issue",
    element("header", "", element("h3", "", issue.title)),
    element("div", "sides",
      element("div", "",
        element("p", "quiet", name, issue.date && ` · ${issue.date}`, " ", ...labels(issue.theirLabels, "label")),
        Object.assign(element("pre", "body", issue.body), { tabIndex: 0 })),
      element("div", "",
        element("p", "", ...labels(issue.labels, "label ours"), element("span", "quiet", verdict)),
        issue.comment ? comment(issue.comment) : element("div", "silence quiet", silence)),
      issue.model && opinion(issue.model),
      issue.answer && answer(issue.answer)),
    issue.steps.length && thread(issue.steps));
}

function searchable(issue) {
  const said = [issue.comment, issue.model?.comment].join(" ").replace(/<[^>]*>/g, "");
  const parts = [issue.id, issue.title, issue.body, issue.error, issue.rule, issue.labels, issue.theirLabels, said, issue.answer?.text];
  return (issue.searchable ??= parts.join(" ").toLowerCase());
}

function showMore() {
  const shown = byId("issues").childElementCount;
  byId("issues").append(...matching.slice(shown, shown + BATCH).map(card));
  byId("more").hidden = shown + BATCH >= matching.length;
}

function refresh() {
  const [search, action, category, rule, error, order] =
    ["search", "action", "category", "rule", "error", "order"].map((id) => byId(id).value);
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  matching = issues.filter((issue) =>
    (!action || issue.actions.includes(action)) &&
    (!category || issue.category === category) &&
    (!rule || issue.rule === rule) &&
    (!error || issue.fingerprint === error) &&
    words.every((word) => searchable(issue).includes(word)));
  if (order) matching.reverse();
  for (const tile of tiles) tile.setAttribute("aria-pressed", tile.dataset.action === action);
  Object.assign(byId("error"), { hidden: !error, textContent: `✕ ${error}` });
  byId("count").textContent = `${matching.length.toLocaleString("en")} of ${counted(issues.length, "issue")}`;
  byId("issues").replaceChildren();
  showMore();
}

function choose(id, value) {
  byId(id).value = byId(id).value === value ? "" : value;
  refresh();
}

document.querySelector(".filters").addEventListener("input", refresh);
for (const tile of tiles) tile.addEventListener("click", () => choose("action", tile.dataset.action));
for (const row of document.querySelectorAll("[data-error]")) {
  row.addEventListener("click", () => choose("error", row.dataset.error));
}
byId("error").addEventListener("click", () => choose("error", ""));
byId("more").addEventListener("click", showMore);
new IntersectionObserver(([it]) => it.isIntersecting && showMore(), { rootMargin: "600px" }).observe(byId("more"));
refresh();
