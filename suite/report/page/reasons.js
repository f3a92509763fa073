// The reasons for known failures, for skips and for cases that were not judged, each with its counts.
const REASONS_AT_FIRST = 5;
const REASON_KINDS = { missing: "not judged", known: "known failure", skip: "skipped" };

// `visit` is called with a function that takes a part, its test and its driver. The commonest reason of each kind comes first.
function countReasons(visit) {
  const reasons = new Map(), kinds = Object.keys(REASON_KINDS);
  visit((part, test, driver) => {
    const reason = reasonOf(part), kind = verdictOf(part), key = `${kind} ${reason}`;
    if (reason === undefined) return;
    if (!reasons.has(key)) reasons.set(key, { kind, reason, cases: 0, tests: new Set(), drivers: new Set() });
    const one = reasons.get(key);
    one.cases += part.cases;
    one.tests.add(test);
    one.drivers.add(driver);
  });
  return [...reasons.values()].sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || b.tests.size - a.tests.size || b.cases - a.cases);
}

function reasonRow({ kind, reason, cases, tests: its, drivers: where }) {
  const link = linkTo({ reason, all: "" }, reason), on = where.size > 1 && where.size === drivers.length ? "all" : [...where].map(one => one.title).join("; ");
  link.className = "filter";
  return make("tr", "", make("td", kind, `${signs[kind]} ${REASON_KINDS[kind]}`), make("td", "", link),
    make("td", "", spelled(its.size)), make("td", "", spelled(cases)), drivers.length > 1 && make("td", "quiet", on));
}

function showReasons(fits) {
  const reasons = countReasons(add => {
    for (const test of tests)
      drivers.forEach((driver, index) => test.cells[index]?.parts.forEach(part => fits(test, index, part) && add(part, test, driver)));
  });
  const first = Object.keys(REASON_KINDS).flatMap(kind => reasons.filter(one => one.kind === kind).slice(0, REASONS_AT_FIRST));
  const body = make("tbody", "", ...first.map(reasonRow));
  const more = button(`Show all ${counted(reasons.length, "reason")}`, () => {
    body.replaceChildren(...reasons.map(reasonRow));
    body.rows[reasons.findIndex(one => !first.includes(one))].querySelector("a").focus();
    more.remove();
  });
  const head = make("tr", "", ...["Kind", "Reason", "Tests", "Cases", drivers.length > 1 && "Drivers"].map(name => name && make("th", "", name)));
  byId("reasons").hidden = !reasons.length;
  byId("reasons").lastElementChild.replaceWith(make("div", "", make("table", "", make("thead", "", head), body), first.length < reasons.length && more));
}
