// A line chart of two series of the history.

const MARGIN = { left: 52, right: 4, top: 8, bottom: 20 };
const MINUTE = 60_000;

/** The chart under the pointer and the place in it, or null. */
let pointer = null;

function shape(name, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
  node.textContent = text;
  return node;
}

/** The least round number, with a round half, that is at least `value`. */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].find((step) => step * unit >= value);
}

/** A null leaves a gap, and a point between two gaps is drawn as a dot. */
function line(points, key, x, y) {
  return points
    .map((point, i) => {
      if (point[key] === null) return "";
      const place = `${x(point.time_millis).toFixed(1)} ${y(point[key]).toFixed(1)}`;
      return i > 0 && points[i - 1][key] !== null ? `L${place}` : `M${place}h0`;
    })
    .join("");
}

export function followPointer(svg, redraw) {
  const follow = (place) => {
    pointer = place;
    redraw();
  };
  svg.addEventListener("pointermove", (event) => follow({ svg, x: event.clientX - svg.getBoundingClientRect().left }));
  svg.addEventListener("pointerleave", () => follow(null));
}

export function drawChart(svg, points, keys, format) {
  const right = svg.clientWidth - MARGIN.right;
  const bottom = svg.clientHeight - MARGIN.bottom;
  const end = points.at(-1)?.time_millis ?? 0;
  const minutes = [1, 2, 4, 10].find((span) => end - (points[0]?.time_millis ?? 0) <= span * MINUTE) ?? 10;
  const shown = points.filter((point) => end - point.time_millis <= minutes * MINUTE);
  const top = roundUp(Math.max(2, ...shown.flatMap((point) => keys.map((key) => point[key] ?? 0))));
  const x = (time) => right - ((end - time) / (minutes * MINUTE)) * (right - MARGIN.left);
  const y = (value) => bottom - (value / top) * (bottom - MARGIN.top);
  const caption = (minutesAgo, anchor, text) =>
    shape("text", { x: x(end - minutesAgo * MINUTE), y: bottom + 16, "text-anchor": anchor }, text);

  svg.replaceChildren(
    ...[0, top / 2, top].flatMap((value) => [
      shape("line", { x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
      shape("text", { x: MARGIN.left - 6, y: y(value) + 4, "text-anchor": "end" }, format(value)),
    ]),
    caption(minutes, "start", `${minutes} min ago`),
    caption(minutes / 2, "middle", minutes > 1 ? `${minutes / 2} min ago` : "30 s ago"),
    caption(0, "end", "now"),
    shape("path", { class: "first", d: line(shown, keys[0], x, y) }),
    shape("path", { class: "second", d: line(shown, keys[1], x, y) }),
  );

  if (pointer?.svg === svg && shown.length > 0) {
    const distance = (point) => Math.abs(x(point.time_millis) - pointer.x);
    const nearest = shown.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    const at = x(nearest.time_millis);
    const side = at > right / 2 ? { x: at - 6, "text-anchor": "end" } : { x: at + 6 };
    const values = keys.map((key) => format(nearest[key])).join(" / ");
    const words = `${new Date(nearest.time_millis).toLocaleTimeString()} · ${values}`;
    svg.append(
      shape("line", { class: "readout", x1: at, x2: at, y1: MARGIN.top, y2: bottom }),
      shape("text", { class: "readout", y: MARGIN.top + 12, ...side }, words),
    );
  }
}
