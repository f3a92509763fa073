// Plots of a function's error against its first operand. The bins go from the most negative input up.
const MOST_BOUNDS_SHOWN = 16, MOST_ULPS_SHOWN = 1e6;
const brief = number => number === Infinity ? "inf" : number < 1e5 ? `${+number.toPrecision(4)}` : number.toExponential(2).replace(/\.?0*e\+/, "e");

// An error is in ulps, or a share of a bound that varies. It is null in a bin that was not measured.
function plotOf({ shares, bound, varies }) {
  const inShares = Boolean(varies && bound), limit = inShares ? 1 : bound, knee = inShares ? 0.1 : 1;
  const errors = shares.split(",").map(share => share ? share * (limit ?? 1) : null);
  const most = limit ? limit * MOST_BOUNDS_SHOWN : MOST_ULPS_SHOWN;
  const top = 1.2 * Math.max(limit ?? 1, ...errors.filter(error => error <= most));
  return {
    errors, limit, knee, top, unit: inShares ? "of the bound" : "ulps", title: inShares ? "error, as a share of the bound" : "error in ulps",
    height: error => Math.min(1, Math.log1p(error / knee) / Math.log1p(top / knee)),
  };
}

// An error of 0 has a low bar, so that it differs from a bin that was not measured.
function bars(plot, { left, step, base, rise }) {
  const paths = { within: "", over: "" }, gap = step > 4 ? 1 : 0;
  plot.errors.forEach((error, bin) => {
    if (error === null) return;
    const height = Math.max(1.5, rise * plot.height(error)).toFixed(1);
    paths[error > (plot.limit ?? plot.top) ? "over" : "within"] += `M${left + bin * step} ${base}v-${height}h${step - gap}v${height}z`;
  });
  if (plot.limit) paths.bound = `M${left} ${(base - rise * plot.height(plot.limit)).toFixed(1)}h${step * plot.errors.length}`;
  return Object.entries(paths).filter(([, d]) => d).map(([name, d]) => draw("path", { d, class: name }));
}

function smallPlot(accuracy) {
  const plot = plotOf(accuracy), width = 2 * plot.errors.length;
  return draw("svg", { width, height: 20, class: "plot", "aria-hidden": true }, ...bars(plot, { left: 0, step: 2, base: 20, rise: 19 }));
}

// The input at which a bin begins, as its text and the exponent that follows that.
function edgeOf(bin, exponents) {
  const place = Math.abs(bin - exponents.length), sign = bin < exponents.length ? "−" : "", exponent = exponents[place];
  if (!place) return ["0"];
  if (place === exponents.length) return [`${sign}∞`];
  return exponent >= 0 && exponent <= 8 ? [`${sign}${2 ** exponent}`] : [`${sign}2`, `${exponent}`.replace("-", "−")];
}

function inputAxis(exponents, { left, step, base, rise }) {
  const bins = 2 * exponents.length, every = step < 9 ? 8 : 4, parts = [];
  for (let bin = 0; bin <= bins; bin += every) {
    const x = left + bin * step, [text, exponent] = edgeOf(bin, exponents);
    parts.push(draw("path", { d: `M${x} ${base + 4}v-${rise + 4}`, class: "rule" }),
      draw("text", { x, y: base + 19, "text-anchor": "middle" }, text, exponent ? draw("tspan", { dy: -5, "font-size": 10 }, exponent) : ""));
  }
  return [...parts, draw("text", { x: left + step * bins / 2, y: base + 37, "text-anchor": "middle" }, "first operand")];
}

// The bound is labelled first, and then each round number that has room.
function errorAxis(plot, { left, step, base, rise }) {
  const round = [10, 1, 100, 1e3, 1e4, 1e5, 1e6, 0.5, 2, 5, 0.2, 20, 50].map(value => value * plot.knee), ticks = [];
  const yOf = value => base - rise * plot.height(value);
  for (const value of [plot.limit ?? 0, 0, ...round])
    if (value <= plot.top && ticks.every(tick => Math.abs(yOf(tick) - yOf(value)) >= 16)) ticks.push(value);
  return [draw("text", { x: 0, y: 12 }, plot.title), ...ticks.flatMap(value => [
    draw("path", { d: `M${left - 4} ${yOf(value)}h${step * plot.errors.length + 4}`, class: "rule" }),
    draw("text", { x: left - 7, y: yOf(value) + 4, "text-anchor": "end" }, brief(value))])];
}

// Above the scale, a triangle marks a finite error, and a dot in a line of its own an infinite one.
function marks(plot, { left, step, base, rise }) {
  const y = base - rise, parts = plot.errors.flatMap((error, bin) => {
    const x = left + bin * step + (step - 1) / 2;
    if (error === Infinity) return draw("circle", { cx: x, cy: y - 16, r: Math.min(3.5, step / 2), class: "over infinite" });
    return error > plot.top ? draw("path", { d: `M${x} ${y - 10}l4 8h-8z`, class: "over beyond" }) : [];
  });
  return plot.errors.includes(Infinity) ? [...parts, draw("text", { x: left - 7, y: y - 12, "text-anchor": "end" }, "inf")] : parts;
}

function tooltips(plot, exponents, { left, step, base }) {
  const edge = bin => edgeOf(bin, exponents).join("^");
  return plot.errors.map((error, bin) => draw("rect", { x: left + bin * step, y: 20, width: step, height: base - 20, class: "bin" },
    draw("title", {}, `${edge(bin)} to ${edge(bin + 1)}: ${error === null ? "not measured" : `${brief(error)} ${plot.unit}`}`)));
}

function legend(plot) {
  const worstFinite = Math.max(...plot.errors.filter(Number.isFinite));
  return make("p", "quiet", "A bar is the worst error in a range of inputs. ",
    plot.limit ? "The dashed line is the bound. " : "This function has no bound, so there is no line. ",
    plot.errors.includes(null) && "A gap was not measured. ",
    worstFinite > plot.top && `A triangle is beyond the scale, up to ${brief(worstFinite)} ${plot.unit}. `,
    plot.errors.includes(Infinity) && "A dot is an infinite error, such as a NaN for a number. ",
    "The scale shrinks towards the top, and the outermost ranges also hold NaNs.");
}

function largePlot(accuracy, exponents) {
  const plot = plotOf(accuracy), bins = plot.errors.length, left = 48, right = 14;
  const step = Math.max(3, Math.min(12, Math.floor(4 * (innerWidth - 48 - left - right) / bins) / 4));
  const frame = { left, step, base: 190, rise: 146 }, width = left + step * bins + right, height = frame.base + 42;
  return make("div", "",
    draw("svg", { width, height, viewBox: `0 0 ${width} ${height}`, class: "plot", role: "img", "aria-label": `${plot.title}, against the first operand` },
      ...inputAxis(exponents, frame), ...errorAxis(plot, frame), ...bars(plot, frame), ...marks(plot, frame), ...tooltips(plot, exponents, frame)),
    legend(plot));
}
