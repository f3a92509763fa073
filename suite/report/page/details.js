// What one test did on one driver.
function histogram(cell) {
  const outcomes = outcomesOf(cell), most = Math.max(1, ...outcomes.map(([, one]) => one.count));
  const loads = cell.loads?.split(",") ?? ["outcome"];
  const rows = outcomes.map(([values, { kind, count }]) => {
    const bar = make("div", ""), tone = kind === "weak" || (kind === "forbidden" && count) ? kind : "";
    bar.style.width = count ? `max(2px, ${100 * count / most}%)` : "0";
    return make("tr", tone, ...[...(cell.loads ? values.split(",") : [values]), kind, spelled(count), bar].map(one => make("td", "", one)));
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

function partDetails(cell, part) {
  const verdict = verdictOf(part), [sizes, list] = sizesClause(part.sizes);
  const what = { known: `known ${part.status}`, skip: "skipped", missing: "not judged", note: "noted" }[verdict] ?? part.status;
  const title = [make("span", verdict, `${signs[verdict]} ${what}`), ` in ${counted(part.cases, "case")}`, sizes];
  if (part.verdict === "skip") return [make("p", "", ...title, `: ${part.message}`), list, part.output && make("pre", "", part.output)];
  return [
    make("p", "", ...title, ". ", part.flaky && "It does not fail every time. ", part.known && `Known: ${part.known}. `,
      part.group && linkTo({ group: part.group }, `Group ${part.group}`)),
    list,
    part.doubt && make("div", "", make("p", "", make("strong", "", "The kernel itself may be at fault.")), make("pre", "", part.doubt)),
    part.message && make("pre", "", part.message),
    part.remark && make("pre", "", part.remark),
    part.picture && imagePictures(part.picture),
    part.checked && make("p", "quiet", part.checked),
    part.output && folded("What the driver printed", part.status === "crash", make("pre", "", part.output)),
    part.backtrace && folded("Backtrace", true, make("pre", "", part.backtrace)),
    replayLine(part.replay),
    ...(verdict === "note" ? [] : kernelsOf(cell, part)),
  ];
}

function cellDetails(cell) {
  const power = cell.power && ` ${cell.power[0].toUpperCase()}${cell.power.slice(1)}.`, [sizes, list] = sizesClause(cell.passedSizes);
  return [
    cell.notRun && make("p", "missing", cell.notRun < casesOf(cell) ? `Only ${countedOf(casesOf(cell) - cell.notRun, casesOf(cell), "case")} ran.`
      : "None of its cases ran."),
    cell.accuracy && largePlot(cell.accuracy, data.exponents),
    ...cell.parts.flatMap(part => partDetails(cell, part)),
    cell.passed && make("p", "", make("span", "pass", "✓ pass"), ` in ${counted(cell.passed, "case")}`, sizes, ".", power),
    list,
    cell.counts && make("p", "", `Counts: ${cell.counts}`),
    sizePicture(cell),
    cell.outcomes && histogram(cell),
    cell.twins && make("p", "", "A twin is the test with orders and fences taken out. How often each showed what the test forbids: ",
      Object.entries(cell.twins).map(([name, count]) => `${name} ${spelled(count)}`).join(", "), "."),
  ];
}
