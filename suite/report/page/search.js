// Which cells, and which of their parts, the search and the filters leave.
const withStatus = status => ({ parts }) => parts.some(part => part.status === status);
const withVerdict = verdict => ({ parts }) => parts.some(part => verdictOf(part) === verdict);
// Each has the words by which the page and its readers call it. In a search these mean the status, and not a text that has them.
const STATUSES = {
  known: { words: "known to fail|known fail(?:ures?|s)?|known", has: withVerdict("known") },
  unexpected: { words: "fail(?:s|ed|ing|ures?)?|unexpected(?:ly)?", has: withVerdict("fail") },
  fail: { words: "wrong answers?", has: withStatus("fail") },
  error: { words: "errors?", has: withStatus("error") },
  crash: { words: "crash(?:es|ed)?", has: withStatus("crash") },
  timeout: { words: "timeouts?|timed out", has: withStatus("timeout") },
  note: { words: "note[sd]?", has: withVerdict("note") },
  skip: { words: "skip(?:s|ped)?", has: withVerdict("skip") },
  missing: { words: "not judged|not run|incomplete", has: ({ cell }) => cell.notRun > 0 || withVerdict("missing")(cell) },
  partly: { words: "partly judged", has: ({ cell }) => isPartlyJudged(cell) },
  pass: { words: "pass(?:es|ed)?", has: ({ cell }) => cell.verdict === "pass" },
  powerless: { words: "no power|powerless", has: ({ cell }) => cell.verdict === "pass" && cell.powerless },
  differ: {
    words: "drivers differ",
    has: ({ test }) => new Set(Object.values(test.cells).map(cell => cell.verdict).filter(verdict => verdict !== "skip")).size > 1,
  },
};
const TERM = new RegExp(`"(?<quoted>[^"]*)"?|(?:${Object.entries(STATUSES).map(([name, { words }]) => `(?<${name}>${words})`).join("|")})(?!\\S)|\\S+`, "g");

const plain = (...texts) => texts.filter(text => text).join(" ").toLowerCase().replace(/\s+/g, " ");

function hasText({ test, cell, parts }, text) {
  cell.text ??= plain(test.name, test.spec, cell.power, ...marksOf(cell));
  return cell.text.includes(text) || parts.some(part =>
    (part.text ??= plain(part.message, part.remark, part.doubt, part.checked, part.output, part.backtrace, part.known, part.cause)).includes(text));
}

const wordsIn = (...names) => new Set([...plain(...names).split(" "), ...plain(...names).match(/[a-z][a-z0-9]+/g) ?? []]);

// A name says in brackets what it was built with, and a version does after its first word, as in "OpenCL 3.0 PoCL 7.1, LLVM 19".
const driverWords = drivers.map(({ driver, id, host, version, name }) => ({
  own: wordsIn(driver, id, version.split(" ")[2]).add(plain(host)), ofDevice: wordsIn(name.replace(/\(.*?(\)|$)/g, " ")),
}));

// A processor's name may hold another vendor's, so a word that names a driver means no other's device.
function driversNamed(word) {
  const named = driverWords.map(({ own }) => own.has(word));
  return named.includes(true) ? named : driverWords.map(({ ofDevice }) => ofDevice.has(word));
}

// A pasted message may have a word such as "error" in it, so a query of several terms is also sought whole.
function makeSearch(query) {
  const terms = [...query.matchAll(TERM)].map(({ 0: word, groups }) => {
    const status = Object.keys(STATUSES).find(name => groups[name]), named = driversNamed(word);
    return status ? STATUSES[status].has : subject => named[subject.index] || hasText(subject, groups.quoted ?? word);
  });
  return subject => terms.every(term => term(subject)) || (terms.length > 1 && hasText(subject, query));
}

// What it returns judges a whole cell, or with `part` only that.
function makeFilter() {
  const { q, driver, family, route, status, reason } = state, search = makeSearch(plain(q).trim());
  return (test, index, part) => {
    const cell = test.cells[index];
    if (!cell) return false;
    const subject = { test, index, cell, parts: part ? [part] : cell.parts };
    return (!driver || driver === drivers[index].id) && (!family || family === test.family) && (!route || route === test.route) &&
      (!status || STATUSES[status]?.has?.(subject)) && (!reason || subject.parts.some(one => reasonOf(one) === reason)) && search(subject);
  };
}
