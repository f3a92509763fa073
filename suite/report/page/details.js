// What one test did on one driver.
"use strict";
const signs = { fail: "✗", known: "△", missing: "?", note: "○", pass: "✓", skip: "–" };
const byLetter = { f: "fail", k: "known", n: "note", p: "pass", s: "skip" };
const counted = (count, word) => `${count.toLocaleString("en")} ${word}${count === 1 ? "" : "s"}`;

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

// A square for each size that fails and a dot for each that passes, so that patterns show as shapes.
function sizeGrid(sizes) {
  const across = 64, step = sizes.length > 1024 ? 9 : 14, left = 36, top = 14, paths = {};
  const width = left + across * step + 8, height = top + Math.ceil(sizes.length / across) * step;
  const picture = draw("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "local sizes" });
  for (let i = 0; i < sizes.length; i++) {
    const x = left + i % across * step, y = top + Math.floor(i / across) * step, verdict = byLetter[sizes[i]];
    const side = verdict === "pass" ? 3 : step - 2, inset = (step - 2 - side) / 2;
    if (verdict && verdict !== "skip") paths[verdict] = (paths[verdict] ?? "") + `M${x + inset} ${y + inset}h${side}v${side}h-${side}z`;
    if (i % across === 0) picture.append(draw("text", { x: 0, y: y + step - 3 }, `${i + 1}`));
    if (i < across && i % 8 === 7) picture.append(draw("text", { x: x - 2, y: 10 }, `${i + 1}`));
  }
  for (const [verdict, d] of Object.entries(paths)) picture.append(draw("path", { d, class: verdict }));
  return make("div", "", picture, make("p", "quiet", "A square fails, a dot passes, and a blank was not run."));
}

function sizePicture(cell) {
  const chip = ([label, letter]) => make("span", `size ${byLetter[letter]}`, `${signs[byLetter[letter]]} ${label}`);
  const run = [...cell.sizes].map((letter, i) => [i + 1, letter]).filter(([, letter]) => letter !== ".");
  if (!run.length && !cell.otherSizes.length) return null;
  const many = run.length > 32;
  return make("div", "", make("p", "", "Local sizes: ", ...[...(many ? [] : run), ...cell.otherSizes].map(chip)), many && sizeGrid(cell.sizes));
}

// Results need not say what their outcomes mean, but a forbidden one that was seen says so in its label.
function outcomesOf(cell) {
  const outcomes = new Map();
  for (const word of cell.outcomeKinds?.split(" ") ?? []) outcomes.set(word.split("=")[0], { kind: word.split("=")[1], count: 0 });
  for (const [label, count] of Object.entries(cell.outcomes)) {
    const values = label.replace("(forbidden)", "");
    outcomes.set(values, { count, kind: values !== label ? "forbidden" : outcomes.get(values)?.kind ?? "allowed" });
  }
  return [...outcomes].sort(([a], [b]) => a.localeCompare(b));
}

function histogram(cell) {
  const outcomes = outcomesOf(cell), most = Math.max(1, ...outcomes.map(([, one]) => one.count));
  const loads = cell.loads?.split(",") ?? ["outcome"];
  const rows = outcomes.map(([values, { kind, count }]) => {
    const bar = make("div", ""), tone = kind === "weak" || (kind === "forbidden" && count) ? kind : "";
    bar.style.width = count ? `max(2px, ${100 * count / most}%)` : "0";
    return make("tr", tone, ...[...(cell.loads ? values.split(",") : [values]), kind, count.toLocaleString("en"), bar].map(one => make("td", "", one)));
  });
  return make("div", "",
    make("table", "outcomes", make("thead", "", make("tr", "", ...[...loads, "kind", "seen", " "].map(name => make("th", "", name)))), make("tbody", "", ...rows)),
    cell.loads && make("p", "quiet", "An ordinary outcome comes of some interleaving of the items. A weak one does not, but is allowed. A forbidden one must never be seen."));
}

// Alpha is a corner of each pixel, so that it hides no other lane.
function imagePictures(words) {
  const [left, top, width, expected, actual, wrong] = words.split(" "), side = 10;
  const across = Number(width), down = Math.ceil((wrong?.length ?? 0) / across);
  if (!(across > 0 && across <= 64 && down > 0 && down <= 64)) return null;
  const lanes = (digits, i) => [0, 1, 2, 3].map(lane => parseInt(digits[4 * i + lane], 16) || 0);
  const grey = shade => `rgb(${17 * shade} ${17 * shade} ${17 * shade})`;
  const pixels = digits => i => [`rgb(${lanes(digits, i).slice(0, 3).map(shade => 17 * shade).join(" ")})`, grey(lanes(digits, i)[3])];
  const difference = i => wrong[i] === "1" ? ["#e00", "#e00"] : [grey(14), grey(14)];
  const figure = (title, colours) => {
    const canvas = Object.assign(make("canvas", ""), { width: across * side, height: down * side }), pen = canvas.getContext("2d");
    canvas.setAttribute("aria-label", title);
    for (let i = 0; i < wrong.length; i++) {
      const x = i % across * side, y = Math.floor(i / across) * side, [colour, alpha] = colours(i);
      pen.fillStyle = colour;
      pen.fillRect(x, y, side, side);
      pen.fillStyle = alpha;
      pen.fillRect(x + side - 3, y + side - 3, 3, 3);
    }
    return make("figure", "", canvas, make("figcaption", "", title));
  };
  return make("div", "", make("div", "images", figure("expected", pixels(expected)), figure("actual", pixels(actual)), figure("difference", difference)),
    make("p", "quiet", `From column ${left} and row ${top}, with slices one below another. A pixel's corner is its alpha, and a wrong pixel is red in the difference.`));
}

function replayLine(line) {
  const text = make("pre", "", line), button = make("button", "", "Copy");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(text);
    try { await navigator.clipboard.writeText(line); } catch { document.execCommand("copy"); }
    button.textContent = "Copied";
  });
  return make("div", "replay", text, button);
}

function partDetails(part) {
  const what = { known: `known ${part.status}`, skip: part.unjudged ? "not judged" : "skipped", note: "noted" }[part.verdict] ?? part.status;
  const title = [make("span", part.verdict, `${signs[part.verdict]} ${what}`), ` in ${counted(part.cases, "case")}`, part.sizes && `, at local ${part.sizes}`];
  if (part.verdict === "skip") return [make("p", "", ...title, `: ${part.message}`), part.output && make("pre", "", part.output)];
  return [
    make("p", "", ...title, ". ", part.flaky && "It does not fail every time. ", part.known && `Known: ${part.known}. `,
      part.group && Object.assign(make("a", "", `Group ${part.group}`), { href: `#group=${part.group}` })),
    part.doubt && make("div", "", make("p", "", make("strong", "", "The kernel itself may be at fault.")), make("pre", "", part.doubt)),
    part.message && make("pre", "", part.message),
    part.picture && imagePictures(part.picture),
    part.checked && make("p", "quiet", part.checked),
    part.output && folded("What the driver printed", part.status === "crash", make("pre", "", part.output)),
    part.backtrace && folded("Backtrace", true, make("pre", "", part.backtrace)),
    replayLine(part.replay),
  ];
}

function cellDetails(cell, { sources, exponents }) {
  const power = cell.power && ` ${cell.power[0].toUpperCase()}${cell.power.slice(1)}.`;
  return [
    cell.cases < cell.planned && make("p", "missing", `Only ${cell.cases} of ${counted(cell.planned, "case")} ran.`),
    cell.accuracy && largePlot(cell.accuracy, exponents),
    ...cell.parts.flatMap(partDetails),
    cell.passed && make("p", "", make("span", "pass", "✓ pass"), ` in ${counted(cell.passed, "case")}`, cell.passedSizes && `, at local ${cell.passedSizes}`, ".", power),
    cell.counts && make("p", "", `Counts: ${cell.counts}`),
    cell.sizes !== undefined && sizePicture(cell),
    cell.outcomes && histogram(cell),
    cell.twins && make("p", "", "A twin is the test with orders and fences taken out. How often each showed what the test forbids: ",
      Object.entries(cell.twins).map(([name, count]) => `${name} ${count.toLocaleString("en")}`).join(", "), "."),
    cell.source !== undefined && folded("The kernel and its options", false,
      make("p", "", ...(cell.options === undefined ? ["These results do not hold its options."] : ["Built with ", make("code", "", cell.options)])),
      make("pre", "", sources[cell.source])),
  ];
}
