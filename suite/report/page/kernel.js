// The text that a failing case gave to the compiler, numbered as a build log counts.
// A directive within a comment or a string is none.
const LINE_DIRECTIVE = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\n|^[ \t]*#[ \t]*(?:line[ \t]+)?(\d+)/gm;

// The number that #line directives give to each line, and none to themselves; null if the text has no directive.
function directedNumbers(text, count) {
  const directives = new Map();
  let line = 0, next = 1;
  for (const [token, number] of text.matchAll(LINE_DIRECTIVE)) {
    if (number) directives.set(line, +number);
    line += token.split("\n").length - 1;
  }
  return directives.size ? Array.from({ length: count }, (_, i) => {
    if (!directives.has(i)) return next++;
    next = directives.get(i);
    return "";
  }) : null;
}

// The style sheet draws the numbers, so that no selection holds them.
function gutter(numbers) {
  const column = make("span", "numbers");
  column.dataset.numbers = numbers.join("\n");
  column.setAttribute("aria-hidden", true);
  return column;
}

// A program can have the kernels of many tests, so there is a button for each that this one launches.
function listing(source, { kernels = [], numbered = true }) {
  const text = source.replace(/\r\n?/g, "\n"), lines = text.replace(/\n$/, "").split("\n");
  const directed = numbered && directedNumbers(text, lines.length), code = make("pre", "", text);
  const box = Object.assign(make("div", "listing", numbered && gutter(lines.map((_, i) => i + 1)), directed && gutter(directed), code), { tabIndex: 0 });
  const jumps = kernels.map(name => {
    const named = line => line.includes(name) && line.split(/\W+/).includes(name);
    const defined = lines.findIndex(line => named(line) && /kernel\s+void/.test(line)), line = defined < 0 ? lines.findIndex(named) : defined;
    return line >= 0 && button(`Go to ${name}`, () => {
      const top = line * parseFloat(getComputedStyle(code).lineHeight);
      code.style.setProperty("--marked", `${top}px`);
      box.scrollTop = top;
    });
  });
  return make("div", "", directed && make("p", "quiet", "The first number counts the lines of this text. The second follows its #line directives, as most compilers do."),
    make("p", "buttons", copyButton(source, code), ...jumps), box);
}

// A program can have megabytes, so it is laid out only for a reader who asks.
function foldedKernel(title, makeBody) {
  const details = folded(title, false), fill = () => details.children.length > 1 || details.append(...makeBody().filter(one => one));
  details.className = "kernel";
  details.firstElementChild.addEventListener("click", fill);
  details.addEventListener("toggle", fill);
  return details;
}

const optionsLine = options => make("p", "", ...(options === undefined ? ["These results do not hold its options."]
  : options ? ["Built with ", make("code", "", options)] : ["Built with no options."]));

// A hunt keeps only the kernel that it has reduced a finding to.
function unitTitle(unit, { units, ofHunt }) {
  const file = units.length > 1 ? ` from ${unit.file}` : "", program = units.some(one => one.program) ? ` for program ${unit.program + 1}` : "";
  return `${ofHunt ? "The reduced kernel as it" : "The text that"} was built${file}${program}, and its options`;
}

function kernelsOf(cell, part) {
  const own = data.sources[cell.source], { units } = part;
  const built = (units ?? []).map(unit => foldedKernel(unitTitle(unit, part),
    () => [optionsLine(unit.options), listing(data.sources[unit.source], unit)]));
  if (own === undefined || units?.some(unit => unit.source === cell.source)) return built;
  return [...built, built.length ? foldedKernel("The test's own kernel, for reading", () => [listing(own, { numbered: false })])
    : foldedKernel("The kernel and its options", () => [optionsLine(cell.options), make("p", "quiet", units ? "The driver was given a module, and not this text."
      : "These results do not hold the text that was built for this case, so a build log may count other lines."), listing(own, {})])];
}
