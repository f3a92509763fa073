// The filters and the tables of tests and of accuracy. All that the reader chooses is in the address, after the #.
const ROWS_AT_FIRST = 1000;
const FILTERS = ["q", "driver", "family", "route", "status"];
const RANKS = ["fail", "missing", "known", "note", "pass", "skip"];
const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const form = byId("filters"), matrix = byId("matrix");
const rankOf = test => Math.min(...Object.values(test.cells).map(cell => RANKS.indexOf(cell.verdict)));
const tests = Object.values(data.tests).map(test => ({ ...test, family: test.name.split(/[/ ]/)[0], rank: Math.min(rankOf(test), 2) }))
  .sort((a, b) => a.rank - b.rank);
const testsByName = new Map(tests.map(test => [test.name, test]));
const drivers = data.devices.map(device => ({
  ...device,
  title: data.devices.some(other => other !== device && other.driver === device.driver) ? `${device.driver}, ${device.id}` : device.driver,
  words: `${device.driver} ${device.version} ${device.id} ${device.host ?? ""}`.toLowerCase(),
}));
// The rows of the tables of accuracy. The table of tests leaves out a test that these show on every driver that ran it.
const sweeps = [...document.querySelectorAll(".sweeps tbody tr")].map(row => ({
  row, test: testsByName.get(row.dataset.test), index: drivers.findIndex(driver => driver.id === row.closest(".sweeps").dataset.on),
}));
for (const { test, index } of sweeps) test.cells[index].swept = true;
const isSwept = test => Object.values(test.cells).some(cell => cell.swept) && Object.values(test.cells).every(cell => cell.swept || cell.verdict === "skip");
let state = {}, shownFilters = null, showsAll = false, rows = new Map(), opened = null, typing = false;

// ---- The address ----

const addressOf = changes => "#" + new URLSearchParams(Object.entries({ ...state, group: "", test: "", on: "", ...changes }).filter(([, value]) => value))
  .toString().replaceAll("%2F", "/").replaceAll("%3A", ":");

function go(changes, replace) {
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(changes));
  show();
}

// ---- Which cells the filters leave ----

function wordsOf(test, cell) {
  cell.words ??= [test.name, test.spec, { missing: "not judged", pass: "pass", fail: "unexpected" }[cell.verdict], cell.powerless && "powerless",
    ...cell.parts.flatMap(part =>
    [part.verdict === "known" && "known", part.status, part.message, part.doubt, part.output, part.backtrace, part.known, part.cause])]
    .filter(one => one).join("\n").toLowerCase();
  return cell.words;
}

function hasStatus(test, cell, status) {
  if (status === "differ") return new Set(Object.values(test.cells).map(one => one.verdict).filter(verdict => verdict !== "skip")).size > 1;
  if (status === "unexpected") return cell.verdict === "fail";
  if (status === "missing") return cell.verdict === "missing" || cell.cases < cell.planned;
  if (status === "pass") return cell.verdict === "pass";
  return cell.parts.some(part => status === "known" ? part.verdict === status : part.status === status);
}

// A processor's name may hold another vendor's, so a word that names a driver means only that driver.
function makeFilter() {
  const words = (state.q ?? "").toLowerCase().split(/\s+/).filter(word => word).map(word => {
    const named = drivers.some(driver => driver.words.includes(word));
    return { word, on: drivers.map(driver => (named ? driver.words : driver.name.toLowerCase()).includes(word)) };
  });
  return (test, index) => {
    const cell = test.cells[index];
    return cell && (!state.driver || state.driver === drivers[index].id) && (!state.family || state.family === test.family) &&
      (!state.route || state.route === test.route) && (!state.status || hasStatus(test, cell, state.status)) &&
      words.every(({ word, on }) => on[index] || wordsOf(test, cell).includes(word));
  };
}

// ---- The page ----

function cellWords(cell) {
  const counts = {};
  for (const part of cell.parts) if (part.verdict === cell.verdict) counts[part.status] = (counts[part.status] ?? 0) + part.cases;
  const skipped = ["skip", "missing"].includes(cell.verdict) ? 0 : cell.parts.reduce((sum, part) => sum + (part.verdict === "skip" ? part.cases : 0), 0);
  const word = cell.verdict === "fail" ? Object.entries(counts).map(([status, count]) => `${count}\u00a0${status}`).join(", ")
    : cell.verdict === "missing" ? "not judged" : cell.verdict;
  return [`${signs[cell.verdict]}\u00a0${word} `, cell.powerless && make("small", "", "no\u00a0power "), skipped && make("small", "", `${skipped}\u00a0skipped`)];
}

// A row is one stop of the Tab key, which opens the test on all drivers.
function matrixRow(test, columns) {
  const link = (on, ...words) => Object.assign(make("a", "", ...words), { href: addressOf({ test: test.name, on }), tabIndex: on ? -1 : 0 });
  return make("tr", "", make("th", "", link("", test.name)), ...columns.map(index => {
    const cell = test.cells[index], element = make("td", cell?.verdict, cell && link(drivers[index].id, ...cellWords(cell)));
    element.dataset.driver = drivers[index].title;
    return element;
  }));
}

const shownColumns = () => [...drivers.keys()].filter(index => !state.driver || drivers[index].id === state.driver);

function showMatrix(fits) {
  const columns = shownColumns(), fitting = tests.filter(test => columns.some(index => fits(test, index)));
  const listed = fitting.filter(test => !isSwept(test) || !columns.some(index => test.cells[index]?.swept && fits(test, index)));
  const shown = showsAll ? listed : listed.slice(0, ROWS_AT_FIRST);
  rows = new Map(shown.map(test => [test, matrixRow(test, columns)]));
  matrix.tHead.replaceChildren(make("tr", "", make("th", "", "Test"), ...columns.map(index => make("th", "", drivers[index].title))));
  matrix.tBodies[0].replaceChildren(...rows.values());
  Object.assign(byId("more"), { hidden: shown.length === listed.length, textContent: `Show all ${listed.length} tests` });
  return `${fitting.length} of ${counted(tests.length, "test")}`;
}

function showSweeps(fits) {
  if (!sweeps.length) return;
  for (const { row, test, index } of sweeps) row.hidden = !fits(test, index);
  for (const table of document.querySelectorAll(".sweeps")) table.hidden = !table.querySelector("tbody > tr[data-test]:not([hidden])");
  byId("accuracy").hidden = sweeps.every(({ row }) => row.hidden);
}

function addSmallPlots() {
  for (const { row, test, index } of sweeps) {
    const link = (tabIndex, ...children) => Object.assign(make("a", "", ...children), { href: addressOf({ test: test.name, on: drivers[index].id }), tabIndex });
    const accuracy = test.cells[index].accuracy;
    row.cells[0].append(link(0, ...row.cells[0].childNodes));
    row.append(make("td", "picture", accuracy && link(-1, smallPlot(accuracy))));
  }
  for (const head of document.querySelectorAll(".sweeps thead tr")) head.append(make("th", "picture", "error by input"));
  byId("accuracy")?.firstElementChild.after(make("p", "quiet", "A small plot has the inputs from −∞ to ∞, and a dashed line for the bound. Open a function to see it with its axes."));
}

function showGroups(fits) {
  const groups = [...document.querySelectorAll(".group")];
  for (const group of groups) {
    const members = [...group.querySelectorAll("li")];
    for (const member of members) {
      const { test, on, status } = member.dataset;
      member.hidden = !fits(testsByName.get(test), drivers.findIndex(driver => driver.id === on)) ||
        !["", status, "unexpected", "differ"].includes(state.status ?? "");
    }
    group.hidden = members.every(member => member.hidden);
  }
  const count = groups.filter(group => !group.hidden).length;
  if (groups.length) byId("groups").hidden = !count;
  return groups.length ? `${count} of ${counted(groups.length, "group")}, and ` : "";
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
  else if (!rows.has(test)) matrix.tBodies[0].prepend(rows.set(test, matrixRow(test, shownColumns())).get(test));
  return sweep?.row ?? rows.get(test);
}

function showTest() {
  const test = testsByName.get(state.test), row = test && rowOf(test);
  opened?.remove();
  byId("tests").hidden = sweeps.length > 0 && !rows.size;
  if (!test) return;
  const columns = (state.on ? [drivers.findIndex(driver => driver.id === state.on)] : shownColumns()).filter(index => test.cells[index]);
  const holder = make("td", "", test.spec && make("p", "quiet", `Relies on: ${test.spec}.`), ...columns.flatMap(index => [
    make("h3", "", drivers[index].title, " ", make("small", "", drivers[index].name)), ...cellDetails(test.cells[index], data)]));
  holder.colSpan = row.cells.length;
  opened = make("tr", "opened", holder);
  row.after(opened);
  row.querySelector("a").focus({ preventScroll: true });
  opened.scrollIntoView({ block: "nearest" });
  row.scrollIntoView({ block: "nearest" });
}

function show() {
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const filters = JSON.stringify([showsAll, FILTERS.map(name => state[name])]);
  if (filters !== shownFilters) {
    const fits = makeFilter();
    shownFilters = filters;
    for (const name of FILTERS) if (form.elements[name].value !== (state[name] ?? "")) form.elements[name].value = state[name] ?? "";
    byId("shown").textContent = `Showing ${showGroups(fits)}${showMatrix(fits)}.`;
    showSweeps(fits);
    byId("clear").hidden = !FILTERS.some(name => state[name]);
    fitWindow();
  }
  showTest();
  const group = byId(`group=${state.group}`);
  if (group) {
    Object.assign(group, { open: true, hidden: false }).parentElement.hidden = false;
    group.firstElementChild.focus({ preventScroll: true });
    group.scrollIntoView({ block: "nearest" });
  }
}

// A link keeps the filters, and one to the open test closes it.
function follow(event) {
  const link = event.target.closest("a");
  if (!link || link.id === "clear" || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { test = "", on = "", group = "" } = Object.fromEntries(new URLSearchParams(link.hash.slice(1)));
  event.preventDefault();
  go(link.closest("table") && test && test === state.test && on === (state.on ?? "") ? {} : { test, on, group });
}

function start() {
  const addOptions = (name, pairs) => form.elements[name].append(...pairs.map(([value, label = value]) => new Option(label, value)));
  const distinct = key => [...new Set(tests.map(test => test[key]))].sort().map(value => [value]);
  addOptions("driver", drivers.map(driver => [driver.id, driver.title]));
  addOptions("family", distinct("family"));
  addOptions("route", distinct("route"));
  for (const line of document.querySelectorAll("pre.line")) line.replaceWith(replayLine(line.textContent));
  addSmallPlots();
  form.hidden = false;
  byId("no-script").remove();
  form.addEventListener("submit", event => event.preventDefault());
  // One search is one step of Back, however many letters it has.
  form.elements.q.addEventListener("input", ({ target }) => { go({ q: target.value }, typing); typing = true; });
  form.addEventListener("change", ({ target }) => target.name === "q" || go({ [target.name]: target.value }));
  form.addEventListener("focusout", () => { typing = false; });
  byId("more").addEventListener("click", () => { showsAll = true; show(); });
  document.addEventListener("click", follow);
  addEventListener("popstate", () => { typing = false; show(); });
  addEventListener("resize", fitWindow);
  show();
}

start();
