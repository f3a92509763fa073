// The groups of failures, which are in the page already, under the filters.
function memberOf(item, number) {
  const test = testsByName.get(item.dataset.test), index = driverIndex(item.dataset.on);
  return { item, test, index, part: test.cells[index].parts.find(part => part.group === number && part.status === item.dataset.status) };
}

const groups = [...document.querySelectorAll(".group")].map((element, i) => ({
  element, number: i + 1, members: [...element.querySelectorAll("li")].map(item => memberOf(item, i + 1)),
  example: element.querySelector(".example"), extent: element.querySelector(".extent").textContent,
}));

function exampleOf({ test, index, part }) {
  const lines = [`${test.name} on ${drivers[index].id}: ${countedOf(part.cases, casesOf(test.cells[index]), "case")}${sizesClause(part.sizes)[0] ?? ""}`,
    part.doubt && `doubt: ${part.doubt}`, part.message, part.remark,
    part.output && `driver's output: ${part.output}`, part.backtrace && `backtrace:\n${part.backtrace}`];
  return make("div", "example", make("pre", "", lines.filter(line => line).join("\n").trimEnd().replaceAll("\n", "\n  ")), replayLine(part.replay));
}

// A group speaks only of the members that it shows.
function showMembers({ element, members, example, extent }, shown) {
  const testsOf = some => new Set(some.map(member => member.test)).size, isShown = new Set(shown);
  for (const member of members) member.item.hidden = !isShown.has(member);
  element.hidden = !shown.length;
  if (!shown.length) return;
  element.querySelector(".extent").textContent = testsOf(shown) < testsOf(members) ? `${testsOf(shown)} of ${extent}` : extent;
  element.querySelector(".example").replaceWith(shown[0] === members[0] ? example : exampleOf(shown[0]));
}

// The group that the address names is shown whole if the filters leave nothing of it. Returns how many match.
function showGroups(fits) {
  let count = 0;
  for (const group of groups) {
    const fitting = group.members.filter(({ test, index, part }) => fits(test, index, part));
    count += fitting.length > 0;
    showMembers(group, !fitting.length && state.group === `${group.number}` ? group.members : fitting);
  }
  if (groups.length) byId("groups").hidden = groups.every(({ element }) => element.hidden);
  return count;
}

function revealGroup() {
  const group = byId(`group=${state.group}`);
  if (!group) return;
  group.open = true;
  group.firstElementChild.focus({ preventScroll: true });
  group.scrollIntoView({ block: "nearest" });
  group.firstElementChild.scrollIntoView({ block: "nearest" });
}
