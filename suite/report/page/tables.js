// The tables of tests and of accuracy, and the test that is open in one of them.
const ROWS_AT_FIRST = 1000, MOST_REASONS_IN_A_CELL = 3;
const matrix = byId("matrix");
// The rows of the tables of accuracy. The table of tests leaves out a test that these show on every driver that ran it.
const sweeps = [...document.querySelectorAll(".sweeps tbody tr")].map(row => ({
  row, test: testsByName.get(row.dataset.test), index: driverIndex(row.closest(".sweeps").dataset.on),
}));
for (const { test, index } of sweeps) test.cells[index].swept = true;
const isSwept = test => Object.values(test.cells).some(cell => cell.swept) && Object.values(test.cells).every(cell => cell.swept || cell.verdict === "skip");
// `guest` is the row of an open test that the table would not have.
let rows = new Map(), opened = null, guest = null;

function verdictWords(cell) {
  if (cell.verdict !== "fail") return isPartlyJudged(cell) ? "partly judged" : REASON_KINDS[cell.verdict] ?? cell.verdict;
  const counts = {};
  for (const part of cell.parts) if (part.verdict === "fail") counts[part.status] = (counts[part.status] ?? 0) + part.cases;
  return Object.entries(counts).map(([status, count]) => `${count}\u00a0${status}`).join(", ");
}

// A reason that holds for all the cases needs no count.
function reasonLines(cell) {
  const reasons = countReasons(add => cell.parts.forEach(part => add(part)));
  const shown = reasons.length > MOST_REASONS_IN_A_CELL ? reasons.slice(0, MOST_REASONS_IN_A_CELL - 1) : reasons;
  const extent = ({ kind, cases }) => kind === cell.verdict && kind !== "missing" ? countedOf(cases, casesOf(cell), "case")
    : `${counted(cases, "case")} ${kind === "known" ? "known to fail" : REASON_KINDS[kind]}`;
  return [...shown.map(one => one.cases === casesOf(cell) ? one.reason : `${extent(one)}: ${one.reason}`),
    shown.length < reasons.length && `and ${counted(reasons.length - shown.length, "more reason")}`];
}

function cellWords(cell) {
  const all = casesOf(cell), lines = [
    cell.verdict === "fail" && `of ${counted(all, "case")}`,
    isPartlyJudged(cell) && `${countedOf(cell.passed, all, "case")} passed`,
    cell.notRun && `${counted(cell.notRun, "case")} not run`,
    ...marksOf(cell), ...reasonLines(cell)];
  return [`${signs[cell.verdict]}\u00a0${verdictWords(cell)} `, ...lines.map(line => line && make("small", "", line))];
}

// A row is one stop of the Tab key, which opens the test on all drivers.
function matrixRow(test, columns) {
  const link = (on, ...words) => Object.assign(linkTo({ test: test.name, on }, ...words), { tabIndex: on ? -1 : 0 });
  return make("tr", "", make("th", "", link("", test.name)), ...columns.map(index => {
    const cell = test.cells[index], element = make("td", cell?.verdict, cell && link(drivers[index].id, ...cellWords(cell)));
    element.dataset.driver = drivers[index].title;
    return element;
  }));
}

const shownColumns = () => [...drivers.keys()].filter(index => !state.driver || drivers[index].id === state.driver);

// Returns how many tests match.
function showMatrix(fits) {
  const columns = shownColumns(), fitting = tests.filter(test => columns.some(index => fits(test, index)));
  const listed = fitting.filter(test => !isSwept(test) || !columns.some(index => test.cells[index]?.swept && fits(test, index)));
  const shown = state.all ? listed : listed.slice(0, ROWS_AT_FIRST);
  rows = new Map(shown.map(test => [test, matrixRow(test, columns)]));
  matrix.tHead.replaceChildren(make("tr", "", make("th", "", "Test"), ...columns.map(index => make("th", "", drivers[index].title))));
  matrix.tBodies[0].replaceChildren(...rows.values());
  Object.assign(byId("more"), { hidden: shown.length === listed.length, textContent: `Show all: ${counted(listed.length - shown.length, "more test")}` });
  return fitting.length;
}

const focusFirstFurtherRow = () => [...rows.values()][ROWS_AT_FIRST].querySelector("a").focus();

function showSweeps(fits) {
  if (!sweeps.length) return;
  for (const { row, test, index } of sweeps) row.hidden = !fits(test, index);
  for (const table of document.querySelectorAll(".sweeps")) table.hidden = !table.querySelector("tbody > tr[data-test]:not([hidden])");
  byId("accuracy").hidden = sweeps.every(({ row }) => row.hidden);
}

function addSmallPlots() {
  for (const { row, test, index } of sweeps) {
    const link = (tabIndex, ...children) => Object.assign(linkTo({ test: test.name, on: drivers[index].id }, ...children), { tabIndex });
    const accuracy = test.cells[index].accuracy;
    row.cells[0].append(link(0, ...row.cells[0].childNodes));
    row.append(make("td", "picture", accuracy && link(-1, smallPlot(accuracy))));
  }
  for (const head of document.querySelectorAll(".sweeps thead tr")) head.append(make("th", "picture", "error by input"));
  byId("accuracy")?.firstElementChild.after(make("p", "quiet", "A small plot has the inputs from −∞ to ∞, and a dashed line for the bound. Open a function to see it with its axes."));
}

// The head of the table stays in view only where it leaves nearly all of the window free.
function fitWindow() {
  matrix.classList.toggle("stacked", innerWidth < 16 * (24 + 6 * shownColumns().length));
  const height = matrix.tHead.offsetHeight, sticks = height < innerHeight / 8;
  matrix.classList.toggle("sticky", sticks);
  document.documentElement.style.scrollPaddingTop = `${(sticks ? height : 0) + 8}px`;
}

// A test opens under its row of accuracy if that is shown, and otherwise in the table of tests.
function rowOf(test) {
  const sweep = sweeps.find(one => one.test === test && !one.row.hidden && (state.on ? state.on === drivers[one.index].id : !rows.has(test)));
  if (sweep) sweep.row.closest("details").open = true;
  else if (!rows.has(test)) matrix.tBodies[0].prepend(guest = matrixRow(test, shownColumns()));
  return sweep?.row ?? rows.get(test) ?? guest;
}

// Where it was not run on the driver that the address names, it opens on the others.
function showTest() {
  opened?.remove();
  guest?.remove();
  opened = guest = null;
  const test = testsByName.get(state.test), row = test && rowOf(test);
  byId("tests").hidden = !rows.size && !guest;
  if (!test) return;
  const named = driverIndex(state.on ?? state.driver), columns = test.cells[named] ? [named] : Object.keys(test.cells);
  const holder = make("td", "", test.spec && make("p", "quiet", `Relies on: ${test.spec}.`), ...columns.flatMap(index => [
    make("h3", "", drivers[index].title, " ", make("small", "", drivers[index].name)), ...cellDetails(test.cells[index])]));
  holder.colSpan = row.cells.length;
  opened = make("tr", "opened", holder);
  row.after(opened);
}

function revealTest() {
  const row = opened?.previousElementSibling;
  if (!row) return;
  row.querySelector("a").focus({ preventScroll: true });
  opened.scrollIntoView({ block: "nearest" });
  row.scrollIntoView({ block: "nearest" });
}
