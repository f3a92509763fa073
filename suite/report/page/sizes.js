// The local sizes of a cell, as lists and as a picture.
const MOST_SIZES_LISTED = 12, MOST_SIZES_AS_CHIPS = 32;
// Each is 12 units wide. They differ in shape, so that nothing depends on seeing colours.
const SIZE_MARKS = {
  fail: { words: "fails", path: "m0 0h12v12h-12z" },
  known: { words: "known failure", path: "m6 1l6 11h-12z" },
  note: { words: "note", path: "m1 6a5 5 0 1 0 10 0a5 5 0 1 0-10 0zm1.5 0a3.5 3.5 0 1 1 7 0a3.5 3.5 0 1 1-7 0z" },
  pass: { words: "passes", path: "m4.5 4.5h3v3h-3z" },
  missing: { words: "not judged", path: "m5.3 1h1.4v10h-1.4z" },
  skip: { words: "skipped", path: "m2 5.5h8v1h-8z" },
};

// From a list such as "3, 7-9, 4x3".
const sizesIn = list => (list?.split(", ") ?? []).flatMap(entry => {
  const [, first, last] = entry.match(/^(\d+)-(\d+)$/) ?? [];
  return first ? Array.from({ length: last - first + 1 }, (_, i) => `${+first + i}`) : entry;
});

// The end of a sentence about some cases, and the whole list where that is too long for it.
function sizesClause(list) {
  if (!list) return [];
  if (list.split(", ").length <= MOST_SIZES_LISTED) return [`, at local ${list}`];
  return [`, at ${counted(sizesIn(list).length, "local size")}`, folded("The list of those sizes", false, make("p", "", list))];
}

// From each size to its worst verdict.
function verdictsBySize(cell) {
  const lists = [["pass", cell.passedSizes], ...cell.parts.map(part => [verdictOf(part), part.sizes])], sizes = new Map();
  for (const wanted of Object.keys(SIZE_MARKS).reverse())
    for (const [verdict, list] of lists) if (verdict === wanted) for (const size of sizesIn(list)) sizes.set(size, verdict);
  return sizes;
}

function sizeLegend(verdicts) {
  const entry = ([verdict, { words, path }]) =>
    make("span", "", draw("svg", { width: 12, height: 12, "aria-hidden": true }, draw("path", { d: `M0 0${path}`, class: verdict })), ` ${words}`);
  return make("p", "legend quiet", ...Object.entries(SIZE_MARKS).filter(([verdict]) => verdicts.includes(verdict)).map(entry), "A blank was not run.");
}

// Patterns show as shapes. A row of which no size was run is left out.
function sizeGrid(sizes) {
  const across = innerWidth < 560 ? 16 : innerWidth < 1020 ? 32 : 64, step = 14, left = 40, top = 14, paths = {}, rows = new Map();
  const picture = draw("svg", { class: "sizes", role: "img", "aria-label": "local sizes" });
  for (const [size, verdict] of sizes) {
    const column = (size - 1) % across, first = size - column;
    if (!rows.has(first)) rows.set(first, top + rows.size * step);
    paths[verdict] = (paths[verdict] ?? "") + `M${left + column * step} ${rows.get(first)}${SIZE_MARKS[verdict].path}`;
  }
  for (const [first, y] of rows) picture.append(draw("text", { x: 0, y: y + 10 }, `${first}`));
  for (let column = 7; column < across; column += 8)
    picture.append(draw("text", { x: left + column * step + 6, y: 10, "text-anchor": "middle" }, `${column + 1}`));
  for (const [verdict, d] of Object.entries(paths)) picture.append(draw("path", { d, class: verdict }));
  const width = left + across * step + 8, height = top + rows.size * step;
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) picture.setAttribute(name, value);
  return make("div", "", picture, sizeLegend(Object.keys(paths)));
}

// A few sizes at which nothing went wrong need no picture.
function sizePicture(cell) {
  const sizes = [...verdictsBySize(cell)], isLinear = ([size]) => /^\d+$/.test(size);
  const linear = sizes.filter(isLinear).sort(([a], [b]) => a - b), many = linear.length > MOST_SIZES_AS_CHIPS;
  const others = sizes.filter(size => !isLinear(size)).sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  const chip = ([size, verdict]) => make("span", `size ${verdict}`, `${signs[verdict]} ${size}`);
  const has = (...verdicts) => sizes.some(([, verdict]) => verdicts.includes(verdict));
  if (!has("fail", "known", "note") && !(has("pass") && (many || cell.passedSizes.split(", ").length > MOST_SIZES_LISTED))) return null;
  return make("div", "", make("p", "", "Local sizes: ", ...[...(many ? [] : linear), ...others].map(chip)), many && sizeGrid(linear));
}
