// Draws status.json. Senders choose some of its text, so all of it enters the page as text nodes, never as markup.

import { drawChart, followPointer } from "./chart.js";
import { age, count, millis, rate, short, size } from "./text.js";

const PERIOD_MILLIS = 2000;
const PATIENCE_MILLIS = 5000;
/** An error stays in colour for this long. */
const FRESH_SECONDS = 300;
const TONES = { ok: "good", paused: "warn", failing: "warn", silent: "warn", blocked: "bad" };
const HINTS = {
  p99: "99 in 100 records were delivered within this time of their receipt",
  Backlog: "Records taken but not yet delivered",
  Dropped: "Records that this output will never deliver",
  Ring: "The queue in memory. When it is full, senders are slowed",
  Spool: "The queue on disk",
  Failed: "Records that were too long, unfinished, truncated or invalid. They are kept",
};
const COLLATOR = new Intl.Collator("en", { numeric: true });

const byId = (id) => document.getElementById(id);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

let status = null;
let answeredAt = null;
let order = { title: "Records/s", descending: true };

function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const span = (className, ...children) => element("span", className, ...children);
const badge = (state) => span(`badge ${TONES[state]}`, state);
const flagged = (number, tone) => span(number > 0 ? tone : "faint", count(number));

function bar(label, fraction, tone) {
  const fill = span(tone);
  fill.style.width = `${Math.min(100 * fraction, 100)}%`;
  return span("", label, span("bar", fill));
}

function fillBar(label, used, capacity) {
  return bar(label, used / capacity, used / capacity >= 0.75 ? "warn" : "");
}

const text = (title, cell, key) => ({ title, cell, key, className: "" });
const number = (title, cell, key) => ({ title, cell, key, className: "number" });
const prose = (title, cell, key) => ({ title, cell, key, className: "prose" });

const OUTPUTS = [
  text("Name", (output) => output.name),
  text("State", (output) => badge(output.state)),
  number("Records/s", (output) => rate(output.rate)),
  number("p99", (output) => millis(output.p99_millis)),
  number("Delivered", (output) => count(output.delivered)),
  number("Backlog", (output) => flagged(output.in_flight, output.state === "ok" ? "" : TONES[output.state])),
  number("Dropped", (output) => flagged(sum(Object.values(output.dropped)), "bad")),
  number("Ring", ({ ring_bytes: used, ring_capacity_bytes: all }) => fillBar(size(used), used, all)),
  number("Spool", spoolCell),
  prose("Last error", ({ state, last_error: error }) => {
    if (!error) return span("faint", "none");
    const fresh = state !== "ok" || error.age_seconds < FRESH_SECONDS;
    return span(fresh ? "bad" : "faint", `${age(error.age_seconds)} ago: ${error.reason}`);
  }),
];

function spoolCell({ readings: { spool_bytes: used, spool_capacity_bytes: capacity } }) {
  return used === undefined ? span("faint", "–") : fillBar(size(used), used, capacity);
}

const INPUTS = [
  text("Name", (input) => input.name),
  text("State", (input) => badge(input.paused ? "paused" : "ok")),
  text("Address", (input) => input.address),
  number("Connections", (input) => count(input.connections)),
  number("Records/s", (input) => rate(input.rate)),
  number("Received", (input) => count(input.received)),
];

const FAILURES = [
  text("Kind", (failure) => span("", span("faint", `${failure.what} `), failure.kind)),
  text("At", (failure) => failure.where),
  number("Count", (failure) => flagged(failure.count, failure.tone)),
];

const SENDERS = [
  text("Address", (sender) => sender.address, (sender) => sender.address),
  prose("Host", (sender) => sender.hosts.join(", ") || span("faint", "–"), (sender) => sender.hosts[0] ?? ""),
  text("Input", (sender) => sender.input, (sender) => sender.input),
  number("Records/s", (sender) => (sender.silent ? badge("silent") : bar(rate(sender.rate), sender.share)), (sender) => sender.rate),
  number("Records", (sender) => count(sender.records), (sender) => sender.records),
  number("Bytes", (sender) => size(sender.bytes), (sender) => sender.bytes),
  number("Failed", (sender) => flagged(sender.failed, "warn"), (sender) => sender.failed),
  number("Last seen", lastSeenCell, (sender) => sender.quiet_seconds),
];

function lastSeenCell({ quiet_seconds: quiet, silent }) {
  return span(silent ? "warn" : "", quiet < 2 ? "now" : `${age(quiet)} ago`);
}

function heading(column) {
  const cell = element("th", column.className, column.key ? sortButton(column) : column.title);
  cell.title = HINTS[column.title] ?? "";
  return cell;
}

function sortButton(column) {
  const button = element("button", "", column.title);
  button.addEventListener("click", () => {
    const descending = order.title === column.title ? !order.descending : column.className === "number";
    order = { title: column.title, descending };
    drawSenders();
  });
  return button;
}

/** The headings are made once, so that they keep the keyboard's focus. */
function drawTable(id, columns, items, ifNone) {
  const table = byId(id);
  if (!table.tHead) {
    table.append(element("thead", "", element("tr", "", ...columns.map(heading))), element("tbody"));
  }
  // Someone is about to copy an address or an error.
  if (!getSelection().isCollapsed && table.tBodies[0].contains(getSelection().anchorNode)) return;
  const rows = items.map((item) =>
    element("tr", "", ...columns.map((column) => element("td", column.className, column.cell(item)))),
  );
  if (rows.length === 0) {
    const cell = element("td", "faint", ifNone);
    cell.colSpan = columns.length;
    rows.push(element("tr", "", cell));
  }
  table.tBodies[0].replaceChildren(...rows);
}

function failures() {
  const of = (what, tone, where, counts) =>
    Object.entries(counts).map(([kind, count]) => ({ what, tone, where, kind, count }));
  return [
    ...status.outputs.flatMap((output) => of("dropped", "bad", output.name, output.dropped)),
    ...status.inputs.flatMap((input) => of("turned away", "warn", input.name, input.turned_away)),
    ...status.inputs.flatMap((input) => of("failed", "warn", input.name, input.failed)),
  ].filter((failure) => failure.count > 0);
}

function drawSenders() {
  if (!status) return;
  const { total, silent_total: silentTotal, forgotten, busiest, silent } = status.senders;
  const onlySilent = document.querySelector("[name=show]:checked").value === "silent";
  const rows = [
    ...(onlySilent ? [] : busiest.map((sender) => ({ ...sender, share: sender.rate / (busiest[0].rate || 1) }))),
    ...silent.map((sender) => ({ ...sender, silent: true })),
  ];
  const { key } = SENDERS.find((column) => column.title === order.title);
  const compare = (a, b) => (typeof a === "number" ? a - b : COLLATOR.compare(a, b));
  rows.sort((a, b) => compare(key(a), key(b)) * (order.descending ? -1 : 1));

  const ifNone = onlySilent ? "No sender has gone silent." : "Nothing has been received yet.";
  drawTable("senders", SENDERS, rows, byId("find").value ? "No sender matches." : ifNone);
  byId("senders").querySelectorAll("th").forEach((cell) => {
    cell.ariaSort = cell.textContent !== order.title ? null : order.descending ? "descending" : "ascending";
  });
  byId("all-count").replaceChildren(span("faint", count(total)));
  byId("silent-count").replaceChildren(flagged(silentTotal, "warn"));
  const hidden = (onlySilent ? silentTotal : total) - rows.length;
  byId("senders-note").textContent =
    (hidden > 0 ? `${count(hidden)} more are not listed: search to find them. ` : "") +
    (forgotten > 0 ? `The table was full, so ${count(forgotten)} that had sent least were forgotten.` : "");
}

function drawVerdict(words, troubles) {
  byId("verdict").textContent = words;
  byId("verdict").className = `badge ${troubles[0]?.level ?? "good"}`;
  document.title = `${words} · logboom on ${location.host}`;
  byId("troubles").replaceChildren(...troubles.map((trouble) => element("li", trouble.level, trouble.text)));
}

function drawCharts() {
  if (!status) return;
  drawChart(byId("rate-chart"), status.history, ["received", "delivered"], short);
  drawChart(byId("latency-chart"), status.history, ["p50_millis", "p99_millis"], millis);
}

function draw() {
  drawVerdict(status.verdict, status.troubles);
  byId("about").textContent = `${status.version}, up ${age(status.uptime_seconds)}`;
  byId("received").textContent = rate(status.recent.received);
  byId("delivered").textContent = rate(status.recent.delivered);
  byId("backlog").textContent = count(sum(status.outputs.map((output) => output.in_flight)));
  byId("p50").textContent = millis(status.recent.p50_millis);
  byId("p99").textContent = millis(status.recent.p99_millis);
  drawCharts();
  drawTable("outputs", OUTPUTS, status.outputs, "None yet.");
  drawTable("inputs", INPUTS, status.inputs, "None yet.");
  drawTable("failures", FAILURES, failures(), "None.");
  drawSenders();
}

async function refresh() {
  const find = byId("find").value;
  let answer;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MILLIS);
    answer = await (await fetch(`status.json?${new URLSearchParams({ find })}`, { signal })).json();
  } catch {
    const since = answeredAt ? ` What you see is from ${answeredAt.toLocaleTimeString()}.` : "";
    document.body.className = "stale";
    drawVerdict("Unreachable", [{ level: "bad", text: `logboom does not answer.${since} Trying again.` }]);
    return;
  }
  // Otherwise the answer to a later search is on its way.
  if (find === byId("find").value) {
    status = answer;
    answeredAt = new Date();
    document.body.className = "";
    draw();
  }
}

async function poll() {
  try {
    await refresh();
  } finally {
    setTimeout(poll, PERIOD_MILLIS);
  }
}

byId("find").addEventListener("input", refresh);
document.getElementsByName("show").forEach((choice) => choice.addEventListener("change", drawSenders));
addEventListener("resize", drawCharts);
document.querySelectorAll("svg").forEach((svg) => followPointer(svg, drawCharts));
poll();
