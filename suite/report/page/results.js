// The results. A cell is what one test did on one driver, and a part is those of its cases that did not pass and are alike.
// The table has the tests in this order, but leaves those with notes, passes and skips as they come.
const RANKS = ["fail", "missing", "known", "note", "pass", "skip"];
const data = JSON.parse(byId("data").textContent);
const rankOf = test => Math.min(...Object.values(test.cells).map(cell => RANKS.indexOf(cell.verdict)));
const tests = Object.values(data.tests).map(test => ({ ...test, family: test.name.split(/[/ ]/)[0], rank: Math.min(rankOf(test), RANKS.indexOf("note")) }))
  .sort((a, b) => a.rank - b.rank);
const testsByName = new Map(tests.map(test => [test.name, test]));
const drivers = data.devices.map(device => ({
  ...device,
  title: data.devices.some(other => other !== device && other.driver === device.driver) ? `${device.driver}, ${device.id}` : device.driver,
}));
const driverIndex = id => drivers.findIndex(driver => driver.id === id);

const casesIn = parts => parts.reduce((sum, part) => sum + part.cases, 0);
const casesOf = cell => cell.passed + casesIn(cell.parts) + (cell.notRun ?? 0);
const verdictOf = part => part.unjudged ? "missing" : part.verdict;
const isPartlyJudged = cell => cell.verdict === "missing" && (cell.passed > 0 || cell.parts.some(part => part.verdict !== "skip"));
// Why a part was skipped, was not judged or is known to fail. Other parts have none.
const reasonOf = part => ({ skip: part.message, known: part.known ?? "no reason was given" })[part.verdict];

// Results need not say what their outcomes mean, but a forbidden one that was seen says so in its label.
function outcomesOf(cell) {
  const outcomes = new Map();
  for (const word of cell.outcomeKinds?.split(" ") ?? []) outcomes.set(word.split("=")[0], { kind: word.split("=")[1], count: 0 });
  for (const [label, count] of Object.entries(cell.outcomes ?? {})) {
    const values = label.replace("(forbidden)", "");
    outcomes.set(values, { count, kind: values !== label ? "forbidden" : outcomes.get(values)?.kind ?? "allowed" });
  }
  return [...outcomes].sort(([a], [b]) => a.localeCompare(b));
}

// What else a row says of a cell, and the search finds it by.
function marksOf(cell) {
  const seen = kind => cell.outcomes && outcomesOf(cell).some(([, one]) => one.kind === kind && one.count);
  return [cell.powerless && "no power", seen("forbidden") && "forbidden outcome seen", seen("weak") && "weak outcome seen",
    cell.parts.some(part => part.flaky) && "flaky"].filter(mark => mark);
}
