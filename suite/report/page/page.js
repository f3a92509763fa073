// Keeps the page in step with its address, and the reader's place with it.
const form = byId("filters"), controls = FILTERS.map(name => form.elements[name]).filter(control => control);
// `editing` is the control whose changes are one step of Back, however many keys they take.
let shownFor = null, matchingTests = 0, editing = null;

const isFiltered = () => FILTERS.some(name => state[name]);

function matchWords(matchingGroups) {
  const words = (count, all, noun) => isFiltered() ? countedOf(count, all.length, noun) : counted(count, noun);
  const both = [words(matchingTests, tests, "test"), groups.length && words(matchingGroups, groups, "group")].filter(one => one).join(" and ");
  if (!isFiltered()) return `This report has ${both}.`;
  const reason = state.reason ? ` the reason “${state.reason}”` : "";
  return matchingTests ? `${both} match${reason}.` : `No test matches${reason}.`;
}

function show() {
  state = keysIn(location.hash);
  const fits = makeFilter(), filters = JSON.stringify([...FILTERS, "all"].map(name => state[name])), focused = document.activeElement;
  const isNew = filters !== shownFor;
  if (isNew) {
    shownFor = filters;
    for (const control of controls) if (control.value !== (state[control.name] ?? "")) control.value = state[control.name] ?? "";
    matchingTests = showMatrix(fits);
    showSweeps(fits);
    showReasons(fits);
  }
  byId("shown").textContent = matchWords(showGroups(fits));
  byId("lacking").textContent = whatIsLacking().join(" ");
  byId("clear").hidden = !isFiltered();
  showTest();
  if (isNew) fitWindow();
  // Otherwise Tab would start again at the top.
  if (!focused.isConnected || focused.closest("[hidden]")) byId("shown").focus({ preventScroll: true });
}

// Brings what the address names into view, or else the words that say why there is no such thing.
function reveal() {
  revealTest();
  revealGroup();
  if (byId("lacking").textContent || !matchingTests && !state.test && !state.group) form.scrollIntoView({ block: "nearest" });
}

const keepPlace = () => history.replaceState({ scrollY }, "");

function go(changes, replace) {
  keepPlace();
  history[replace ? "replaceState" : "pushState"](null, "", addressOf(changes));
  show();
}

// After Back, Forward or Reload. The page may be laid out otherwise than it was, so the old place alone would not do.
function arrive() {
  editing = null;
  show();
  if (history.state) scrollTo(0, history.state.scrollY);
  reveal();
}

// A link to a test or a group keeps the filters, and one to the open test closes it.
function follow(event) {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { test = "", on = "", group = "", reason = "" } = keysIn(link.hash);
  event.preventDefault();
  editing = null;
  if (link.id === "clear") {
    go(Object.fromEntries(KEYS.map(key => [key, ""])));
  } else if (link.matches(".filter")) {
    go({ reason, all: "" });
    form.scrollIntoView({ block: "nearest" });
  } else {
    go(link.closest("table") && test && test === state.test && on === (state.on ?? "") ? {} : { test, on, group });
    reveal();
  }
}

function listen() {
  form.addEventListener("submit", event => event.preventDefault());
  for (const control of controls)
    control.addEventListener(control.name === "q" ? "input" : "change", () => {
      go({ [control.name]: control.value, all: "" }, editing === control);
      editing = control;
    });
  for (const type of ["focusout", "pointerdown"]) form.addEventListener(type, () => { editing = null; });
  byId("more").addEventListener("click", () => {
    go({ ...state, all: "1" }, true);
    focusFirstFurtherRow();
  });
  document.addEventListener("click", follow);
  addEventListener("popstate", arrive);
  addEventListener("scrollend", keepPlace);
  addEventListener("resize", fitWindow);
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
  // The browser would put its own idea of the place over that of `arrive`.
  history.scrollRestoration = "manual";
  listen();
  arrive();
}

start();
