"""Runs the clcheck of the current directory, for the scripts beside this file."""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    test: str
    status: str
    expected: bool
    output: str
    replay: str


def cache_environment(directory: str) -> dict[str, str]:
    """One in which drivers keep their compiled kernels there."""
    names = ("XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR", "NEO_CACHE_DIR",
             "AMD_COMGR_CACHE_DIR")
    return {**os.environ, **dict.fromkeys(names, directory)}


def find_oclgrind() -> str:
    for directory in ("/usr/lib/oclgrind", "/usr/lib", "/usr/lib64", "/usr/local/lib"):
        path = Path(directory, "liboclgrind-rt-icd.so")
        if path.exists():
            return str(path)
    sys.exit("Oclgrind's liboclgrind-rt-icd.so was not found; install oclgrind")


def run_cases(arguments: list[str], command: str = "run") -> list[Case]:
    """The cases of one run. Ends the script if clcheck could not start, or lost its device."""
    with tempfile.TemporaryDirectory() as directory:
        done = subprocess.run(["./clcheck", command, *arguments, "--out", directory], check=False,
                              capture_output=True, text=True)
        path = Path(directory, "results.jsonl")
        if not path.exists():
            if "no test is left" in done.stderr:
                return []
            sys.exit(done.stderr.strip())
        records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for record in records:
        if record["type"] == "notice" and record["problem"]:
            sys.exit(record["message"])
    return [Case(r["test"], r["status"], r["expected"], r.get("output", ""), r.get("replay", ""))
            for r in records if r["type"] == "case"]
