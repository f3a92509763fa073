"""Generated results, and their pages, for test-page."""
import json
import subprocess

TESTS = subprocess.check_output(["./clcheck", "list"], text=True).split()
LITMUS = "litmus/store-buffering/seq-cst/device"
MEANINGS = {"loads": "the first item's load of y,the second item's load of x",
            "outcome_kinds": "0,0=forbidden 0,1=ordinary 1,0=ordinary 1,1=weak"}
CRASH = {"status": "crash", "message": "the process ended by signal 11", "backtrace": "#0 fold_constants in libacme.so+0x1"}
SHORT_OF_MEMORY = {"status": "skip", "message": "needs more local memory"}
KNOWN = {"status": "fail", "expected": True, "message": "Assertion failed"}
# Two of the devices have one driver, and two drivers name their compiler.
MIXED_DEVICES = {0: {"version": "OpenCL 3.0 PoCL 7.1 Linux, Release, LLVM 19.1.7"},
                 1: {"platform": "rusticl", "name": "llvmpipe (LLVM 22.1.8, 256 bits)"},
                 2: {"platform": "rusticl", "name": "zink"}}


def case(test, device, local, **keys):
    return {"type": "case", "test": test, "device": f"{device}:0", "local": [local], "global": [local], "offset": [0],
            "seed": "1", "status": "pass", "index": local - 1, **keys}


def merged(results, out):
    subprocess.run(["./clcheck", "merge", results, "--out", out], stdout=subprocess.DEVNULL, check=False)
    return out / "report.html"


def report(directory, name, cases, devices=1, keys=None):
    """`keys` has further ones for some devices, by their numbers."""
    platforms = ["Portable Computing Language", "Intel(R) OpenCL", *(f"Acme {n}" for n in range(2, devices))]
    head = {"type": "run", "format": 1, "seed": "1", "profile": "default", "devices": [
        {"id": f"{n}:0", "platform": platforms[n], "driver": "7.1", "name": "cpu-skylake-avx512-Intel(R) Xeon(R) Processor",
         **(keys or {}).get(n, {})} for n in range(devices)]}
    path = directory / f"{name}.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for line in (head, *cases, {"type": "end", "complete": True}):
            print(json.dumps(line, separators=(",", ":")), file=file)
    return merged(path, directory / name)


def red_cases():
    yield from (case(test, device, 1) for test in TESTS[:60] for device in range(8))
    yield {"type": "test", "test": "barrier/mixed", "device": "0:0", "source": "kernel void mixed(void) {}", "options": "-D T=uint"}
    yield case("barrier/mixed", 0, 1, status="timeout", message="no answer")
    yield from (case("barrier/mixed", 0, n, status="fail", message="out[0] " + "is wrong " * 30) for n in range(2, 7))
    yield from (case(f"program/{n}", 1, 1, **CRASH) for n in "ab")
    yield case("program/a", 1, 1, via="link", **CRASH)
    yield case("group/old", 2, 1, status="fail", expected=True, known="ticket 4711", message="wrong")
    yield case("group/partly", 2, 1)
    yield case("group/partly", 2, 2, status="skip", message="needs more local memory")
    yield case("group/partly", 2, 3, status="skip", message="needs non-uniform work-groups")
    yield case(LITMUS, 0, 1, outcomes="0,1=70 1,0=20 1,1=9", twins="all-relaxed=4000 P0-relaxed=0", **MEANINGS)
    yield case(LITMUS, 2, 1, outcomes="0,1=70", twins="all-relaxed=0", **MEANINGS)
    yield case(LITMUS, 1, 1, status="fail", message="instance 3", outcomes="0,0(forbidden)=4 0,1=70 1,0=20 1,1=9", **MEANINGS)


def mixed_cases():
    yield from (case(test, device, 1) for test in TESTS[:40] for device in range(3))
    yield from (case(f"program/{n}", device, 1, **CRASH) for n in "ab" for device in (1, 2))
    yield case("program/b", 1, 2, status="timeout", message="no answer")
    yield case("program/c", 0, 1, status="error", message="LLVM ERROR: cannot select", remark="already known on version 7.0")
    yield case("group/old", 0, 1, known="ticket 1", **KNOWN)
    yield case("group/old", 0, 2, known="ticket 2", **KNOWN)
    yield case("group/older", 0, 1, known="ticket 1", **KNOWN)
    yield from (case(f"group/large/{n}", device, local, **SHORT_OF_MEMORY) for n in "abc" for device in (0, 1) for local in (1, 2))
    yield case("group/partly", 0, 1)
    yield case("group/partly", 0, 2, **SHORT_OF_MEMORY)
    yield from (case(f"query/{n}", 0, 1, status="skip", message=f"needs <b>feature {n}</b>") for n in range(7))
    yield case("litmus/failed-cas/weak", 0, 1, outcomes="0,1=70", twins="all-relaxed=4", **MEANINGS)
    yield case("litmus/seen", 0, 1, outcomes="0,1=70 1,1=9", twins="all-relaxed=4", **MEANINGS)
    yield case("litmus/message-passing", 0, 1, outcomes="0,1=70", twins="all-relaxed=0", **MEANINGS)


def size_cases():
    for local in range(1, 201):
        yield case("a/noted", 0, local, status="pass" if local % 2 else "note", message="left open")
        yield case("a/failing", 0, local, status="pass" if local % 2 else "fail", message="wrong")
        yield case("a/passing", 0, 2 * local)


def long_cases():
    """More tests than the table shows at first. The last of those that fail is far below its group."""
    yield from (case(f"a/{n}", 0, 1, **CRASH) for n in range(150))
    yield from (case(f"b/{n}", 0, 1) for n in range(1100))
    yield from (case(f"c/{n}", 0, 1, status="fail", message="wrong") for n in range(3))


def sweep_cases():
    shares = [None] * 30 + [0, 0.25, 1, 0.5] + [None] * 30
    for device in range(2):
        yield case("barrier/mixed", device, 1)
        yield from (case(f"accuracy/f{n}/f32", device, 1, ulps=4, bound=4, worst="0x1p+0", tried=9, shares=shares) for n in range(396))
        yield case("accuracy/tan/f32", device, 1, status="fail", message="wrong", ulps=1e30, bound=4, worst="<img src=x>, " * 15,
                   shares=[1e30, 5000, 2, 0.5])
        yield case("accuracy/native_sin/f32", device, 1, status="note", message="no bound", ulps=2500, shares=[2500, 1])
        yield case("accuracy/dot/f32x4", device, 1, ulps=1, bound=8, bound_varies=True, shares=shares)
        yield case("accuracy/odd/f32", device, 1, ulps=1, bound="4", worst=7, shares={"a": 1})


def full_cases():
    for number, test in enumerate(TESTS):
        for local in range(1, 500000 // len(TESTS) + 2):
            status = "skip" if local > 150 else "fail" if number % 10 == 0 and local % 3 else "pass"
            yield case(test, 0, local, status=status, message="the kernel's limit is 150 items a group")
