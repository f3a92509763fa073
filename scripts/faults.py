"""The injected faults, for the scripts beside this file."""
import re
from pathlib import Path
from typing import NamedTuple

FAULTS = Path(__file__).resolve().parent.parent / "suite/selftest/injector/faults.cl"


class Fault(NamedTuple):
    name: str
    pattern: str
    description: str
    replaces: frozenset[str]  # names in a kernel; none for a fault of the runtime

    @property
    def counts(self) -> bool:
        """Whether a test can and must catch it."""
        return self.pattern not in ("inert", "permitted")

    def environment(self) -> dict[str, str]:
        return {"LD_PRELOAD": str(Path("injector.so").resolve()), "FAULT": self.name, "FAULT_FILE": str(FAULTS)}


def read_faults() -> list[Fault]:
    faults = []
    for section in FAULTS.read_text(encoding="utf-8").split("\n//: ")[1:]:
        head, _, body = section.partition("\n")
        name, pattern, description = head.split(" ", 2)
        faults.append(Fault(name, pattern, description, frozenset(re.findall(r"\bfaulty_(\w+)", body))))
    return faults
