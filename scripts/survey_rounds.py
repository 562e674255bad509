#!/usr/bin/env python3
"""Measures `grundy guess` on game problems from real rounds.

The tool gets a description and a brute force that knows only the rules. Its code must then agree
with the known solution on large inputs of every shape. The known solution is itself checked against
the brute force on small ones. Usage: survey_rounds.py [tuned | unseen | NAME...]
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from rounds import tuned, unseen
from rounds.problem import Problem, Value

ROOT = Path(__file__).resolve().parent.parent
GRUNDY = os.environ.get("GRUNDY", str(ROOT / "target/release/grundy"))
SETS = {"tuned": tuned.PROBLEMS, "unseen": unseen.PROBLEMS}
SHAPES = ["random", "few", "lowest", "highest", "equal", "sorted", "alternating", "path", "star"]
SECONDS = os.environ.get("SECONDS_EACH", "8")


def answers(problem: Problem, solve: Callable[..., Value], text: str) -> list[str]:
    tokens = text.split()[::-1]
    found = []
    for _ in range(int(tokens.pop())):
        values: dict[str, Value] = {}
        for name, count in re.findall(r"(\w+)(?:\[(\w+)\])?", problem.lines):
            if name == "edges":
                pairs = range(values["n"] - 1)
                values[name] = tuple((int(tokens.pop()), int(tokens.pop())) for _ in pairs)
            elif count:
                values[name] = tuple(int(tokens.pop()) for _ in range(values[count]))
            else:
                values[name] = (
                    tokens.pop() if f"{name} is [" in problem.where else int(tokens.pop())
                )
        found.append(str(solve(*values.values())))
    return found


def run(command: list[str], folder: Path, text: str = "") -> str:
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{command}: {done.stderr}")
    return done.stdout


def survey(problem: Problem, folder: Path) -> tuple[str, float, str]:
    """How the guess fares, how long it took, and its words."""
    place = folder / "problems" / problem.name
    place.mkdir(parents=True)
    (place / "problem.toml").write_text("format = 1\n")
    lines = problem.lines.replace("edges", "n - 1 times { u v }")
    where = problem.where + ("; tree (u, v)" if "edges" in problem.lines else "")
    (place / "input.spec").write_text(f"t; t times {{ {lines} }} where 1 <= t <= 100; {where}\n")
    brute = f"'{sys.executable}' '{Path(__file__).resolve()}' --brute {problem.name}"
    started = time.monotonic()
    guess = [GRUNDY, "guess", problem.name, "--json", "--code", "--lang", "py", "--time", SECONDS]
    said = json.loads(run([*guess, "--brute", brute], folder))
    seconds = time.monotonic() - started
    if said["guess"] is None:
        return "none", seconds, ""

    gen = [GRUNDY, "input", "gen", problem.name]
    inputs = [run([*gen, "--shape", shape], folder) for shape in SHAPES]
    inputs += [run([*gen, "--size", "max", "--seed", str(seed)], folder) for seed in range(3)]
    # The same with sizes that vary, since the largest all have one parity.
    for size in (7, 12, 19, 26):
        for reach in (4, 30):
            narrower = where.replace("<= 30", f"<= {size}").replace("1e6", str(reach))
            spec = f"t; t times {{ {lines} }} where 1 <= t <= 100; {narrower}\n"
            (place / "input.spec").write_text(spec)
            inputs.append(run([*gen, "--size", "max"], folder))
    tests = [text.split("\n", 1) for text in inputs]
    text = f"{sum(int(count) for count, _ in tests)}\n" + "".join(rest for _, rest in tests)
    printed = subprocess.run(
        [sys.executable, "-c", said["code"]], input=text, capture_output=True, text=True
    ).stdout.split()
    is_right = printed == answers(problem, problem.known, text)
    return "right" if is_right else "WRONG", seconds, said["guess"]


def check_known(problem: Problem) -> None:
    """Answers as the brute force does, and fails if the known solution differs."""
    text = sys.stdin.read()
    found = answers(problem, problem.brute, text)
    if found != answers(problem, problem.known, text):
        (Path(os.environ["SURVEY_FOLDER"]) / f"{problem.name}.differs").write_text(text)
    print("\n".join(found))


def main() -> None:
    words = sys.argv[1:]
    if words[:1] == ["--brute"]:
        check_known(next(it for own in SETS.values() for it in own if it.name == words[1]))
        return
    for name, problems in SETS.items():
        fates: Counter[str] = Counter()
        times = []
        for problem in problems:
            if words and name not in words and problem.name not in words:
                continue
            with tempfile.TemporaryDirectory() as path:
                folder = Path(path)
                os.environ["SURVEY_FOLDER"] = path
                table = "[package.metadata.grundy]\nformat = 1\n"
                (folder / "Cargo.toml").write_text(table)
                fate, seconds, guess = survey(problem, folder)
                if (folder / f"{problem.name}.differs").exists():
                    fate = "FAULTY: the known solution differs from the brute force"
            fates[fate] += 1
            times.append(seconds)
            print(f"{problem.name:10} {fate:6} {seconds:5.1f} s  {guess}", flush=True)
        if times:
            median = statistics.median(times)
            print(f"{name}: {dict(fates)}; median {median:.1f} s, at most {max(times):.1f} s")


if __name__ == "__main__":
    sys.setrecursionlimit(100_000)
    main()
