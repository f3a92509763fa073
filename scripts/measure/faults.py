"""The injected faults, for the scripts beside this file."""
import re
from pathlib import Path
from typing import NamedTuple

SELFTEST = Path(__file__).resolve().parents[2] / "suite/selftest"
# Each list of faults, with the libraries that carry them out.
LIBRARIES = {SELFTEST / "injector/faults.cl": ["injector.so"],
             SELFTEST / "blind/blind.cl": ["blind.so", "injector.so"],
             SELFTEST / "reported/reported.cl": ["reported.so", "injector.so"]}


class Fault(NamedTuple):
    name: str
    pattern: str
    description: str
    replaces: frozenset[str]  # names in a kernel; none for a fault of the runtime
    file: Path

    @property
    def counts(self) -> bool:
        """Whether a test can and must catch it."""
        return self.pattern not in ("inert", "permitted")

    @property
    def is_blind(self) -> bool:
        """Whether it is in one of the lists that were written without sight of the suite."""
        return self.file.name != "faults.cl"

    @property
    def first_tests(self) -> list[str]:
        """The words of a command line that select them."""
        profile, _, tests = self.pattern.rpartition(":")
        return [tests, "--profile", profile] if profile else [tests]

    def environment(self) -> dict[str, str]:
        preload = ":".join(str(Path(library).resolve()) for library in LIBRARIES[self.file])
        return {"LD_PRELOAD": preload, "FAULT": self.name, "FAULT_FILE": str(self.file)}


def read_faults() -> list[Fault]:
    faults = []
    for file in LIBRARIES:
        for section in file.read_text(encoding="utf-8").split("\n//: ")[1:]:
            head, _, body = section.partition("\n")
            name, pattern, description = head.split(" ", 2)
            faults.append(Fault(name, pattern, description, frozenset(re.findall(r"\bfaulty_(\w+)", body)), file))
    return faults
