// All that the reader chooses is in the address, after the #.
const FILTERS = ["q", "driver", "family", "route", "status", "reason"];
const KEYS = [...FILTERS, "all", "group", "test", "on"];
const keysIn = hash => Object.fromEntries([...new URLSearchParams(hash.slice(1))].filter(([, value]) => value));
let state = {};

// It closes what is open, unless the changes keep that.
const addressOf = changes => "#" + new URLSearchParams(Object.entries({ ...state, group: "", test: "", on: "", ...changes })
  .filter(([key, value]) => value && KEYS.includes(key))).toString().replaceAll("%2F", "/").replaceAll("%3A", ":");
const linkTo = (changes, ...children) => Object.assign(make("a", "", ...children), { href: addressOf(changes) });

// A sentence for each thing that the address names and the report lacks, as a link to another run's report may.
function whatIsLacking() {
  const lacks = (key, noun, has) => state[key] && !has(state[key]) && `This report has no ${noun} “${state[key]}”.`;
  const test = testsByName.get(state.test), on = driverIndex(state.on ?? state.driver);
  return [
    lacks("test", "test", name => testsByName.has(name)),
    lacks("group", "group", number => byId(`group=${number}`)),
    ...["driver", "on"].map(key => lacks(key, "driver", id => driverIndex(id) >= 0)),
    ...["family", "route"].map(key => lacks(key, key, value => tests.some(one => one[key] === value))),
    lacks("status", "status", status => Object.hasOwn(STATUSES, status)),
    test && on >= 0 && !test.cells[on] && `${test.name} was not run on ${drivers[on].title}.`,
    ...[...new URLSearchParams(location.hash.slice(1)).keys()].map(key => !KEYS.includes(key) && `“${key}” in the address means nothing to this page.`),
  ].filter(sentence => sentence);
}
