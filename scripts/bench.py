#!/usr/bin/env python3
"""Times grundy beside its peers, and prints a Markdown table.

Usage: scripts/bench.py [ROW...], where a ROW is one of the names in ROWS. The default is all
but first-command.
Needs Linux, Python 3.11, gcc, g++ and cargo. All that it makes goes into target/bench.
"""

import filecmp
import itertools
import json
import os
import random
import re
import shutil
import string
import subprocess
import sys
import time
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "scripts/peers"
SOLVERS = ROOT / "scripts/solvers"
WORK = ROOT / "target/bench"
GRUNDY = str(ROOT / "target/release/grundy")
MILLION = 10**6
EDITS = {"Rust": "// {}\n", "C++": "int edit_{};\n"}

Job = Callable[[], object]


def run(*command: object, stdin: str = os.devnull, stdout: str = "out", status: int = 0) -> None:
    words = [str(word) for word in command]
    with open(stdin, "rb") as source, open(stdout, "wb") as sink:
        done = subprocess.run(words, stdin=source, stdout=sink, stderr=subprocess.PIPE)
    if done.returncode != status:
        sys.exit(f"{' '.join(words)} exited with {done.returncode}\n{done.stderr.decode()}")


def job(*command: object, stdin: str = os.devnull, status: int = 0) -> Job:
    return lambda: run(*command, stdin=stdin, status=status)


def best(*jobs: Job, rounds: int = 15) -> list[float]:
    """The least wall time of each job, in seconds. They take turns."""
    times = [float("inf")] * len(jobs)
    for _, (index, work) in itertools.product(range(rounds), enumerate(jobs)):
        Path("out").unlink(missing_ok=True)
        started = time.perf_counter()
        work()
        times[index] = min(times[index], time.perf_counter() - started)
    return times


def time_alone(program: str, stdin: str) -> float:
    """From the program's start to its end. `run` would add about a millisecond of its own."""
    Path("out").unlink(missing_ok=True)
    with open(stdin, "rb") as source, open("out", "wb") as sink:
        streams = [
            (os.POSIX_SPAWN_DUP2, source.fileno(), 0),
            (os.POSIX_SPAWN_DUP2, sink.fileno(), 1),
        ]
        started = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(program, [program], {}, file_actions=streams), 0)
        seconds = time.perf_counter() - started
    require(status == 0, f"{program} succeeds")
    return seconds


def best_alone(*programs: str, stdin: str) -> list[float]:
    """As `best`. A shared machine's slow spells outlast fewer rounds of programs this short."""
    rounds = [[time_alone(program, stdin) for program in programs] for _ in range(45)]
    return [min(times) for times in zip(*rounds, strict=True)]


def show(work: str, peer: str, ours: float, theirs: float) -> None:
    ratio = f"takes {ours / theirs:.2f} times as long"
    if ours < 0.95 * theirs:
        ratio = f"{theirs / ours:.1f} times as fast"
    print(f"| {work} | {peer} | {ours * 1e3:,.1f} | {theirs * 1e3:,.1f} | {ratio} |", flush=True)


def require(condition: bool, what: str) -> None:
    if not condition:
        sys.exit(f"not so: {what}")


def write(name: str, lines: Iterable[object]) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with open(name, "w") as file:
        file.writelines(f"{line}\n" for line in lines)
    return name


def bundled(subject: object) -> str:
    """A solver as a judge would run it."""
    name = Path(str(subject)).stem
    run(GRUNDY, "bundle", subject, "--judge", "generic", stdout="bundle.rs")
    run("rustc", "-O", "--edition=2021", "bundle.rs", "-o", name)
    return f"./{name}"


def compiled(source: str) -> str:
    compiler = "gcc" if source.endswith(".c") else "g++"
    run(compiler, "-O2", PEERS / source, "-o", f"peer-{source}.bin", "-lm")
    return f"./peer-{source}.bin"


def race(work: str, solver: str, peers: dict[str, str], stdin: str) -> None:
    run(solver, stdin=stdin, stdout="ours")
    for name, peer in peers.items():
        run(peer, stdin=stdin)
        require(filecmp.cmp("ours", "out", shallow=False), f"{name} gives our answers to {work}")
        show(work, name, *best_alone(solver, peer, stdin=stdin))


def pairs(name: str, top: Callable[[], int], count: int = MILLION, *, counted: bool = True) -> str:
    lines = (f"{random.randint(0, top())} {random.randint(0, top())}" for _ in range(count))
    return write(name, itertools.chain([count] if counted else [], lines))


def plain_calls() -> None:
    def against_scanf(work: str, name: str, count: int, line: Callable[[], str]) -> None:
        stdin = write("input", [count, *(line() for _ in range(count))])
        race(work, bundled(SOLVERS / f"{name}.rs"), {"`scanf`": compiled(f"{name}.c")}, stdin)

    def integers(low: int) -> Callable[[], str]:
        return lambda: f"{random.randint(low, 10**9)} {random.randint(low, 10**9)}"

    def decimals() -> str:
        return f"{random.uniform(-1e4, 1e4):.6f} {random.uniform(-1e4, 1e4):.6f}"

    def word() -> str:
        return "".join(random.choices(string.ascii_lowercase, k=random.randint(1, 30)))

    against_scanf("signed integers", "integers", MILLION, integers(-(10**9)))
    against_scanf("integers, none negative", "integers", MILLION, integers(0))
    against_scanf("decimals", "decimals", MILLION, decimals)
    against_scanf("words", "words", MILLION, word)
    against_scanf("a grid", "grid", 5000, lambda: "".join(random.choices(".#", k=5000)))
    times = best_alone("./grid", compiled("only-read.c"), stdin="input")
    show("a grid", "only reading", *times)
    # Linux reads a file back faster if it was written in one piece than line by line.
    Path("whole").unlink(missing_ok=True)
    Path("whole").write_bytes(Path("input").read_bytes())
    race("a grid, its file written whole", "./grid", {"`scanf`": compiled("grid.c")}, "whole")


def wythoff() -> None:
    stdin = pairs("input", lambda: 10**9, counted=False)
    race("`wythoff`", bundled("wythoff"), {"floating point": compiled("wythoff.c")}, stdin)


def many_a_plus_b() -> None:
    manifest = [
        'package = { name = "peers", edition = "2021" }',
        f'bin = [{{ name = "fastout", path = {json.dumps(str(PEERS / "fastout.rs"))} }},',
        f'  {{ name = "sum", path = {json.dumps(str(PEERS / "proconio-sum.rs"))} }},',
        f'  {{ name = "atoi", path = {json.dumps(str(PEERS / "atoi.rs"))} }}]',
        "[workspace]",
        "[dependencies]",
        'proconio = { version = "=0.5.0", features = ["derive"] }',
        'atoi_simd = "0.16"',
        'itoa = "1"',
    ]
    # atoi_simd picks its vector code when it is compiled.
    native = 'build.rustflags = ["-Ctarget-cpu=native"]'
    path = write("crates/Cargo.toml", manifest)
    run("cargo", "build", "--release", "--manifest-path", path, "--config", native)
    peers = {
        "`scanf`": compiled("many-a-plus-b.c"),
        "proconio, `#[fastout]`": "crates/target/release/fastout",
        "`atoi_simd`, `itoa`": "crates/target/release/atoi",
    }
    solver = bundled("many-a-plus-b")
    race("`many-a-plus-b`, equal lengths", solver, peers, pairs("input", lambda: 10**18))
    mixed = pairs("input", lambda: int(10 ** random.randint(1, 18)))
    race("`many-a-plus-b`, mixed lengths", solver, peers, mixed)
    real = {"the real crate": "crates/target/release/sum"}
    race("proconio's stand-in, reading", bundled(PEERS / "proconio-sum.rs"), real, mixed)


def s_nim() -> None:
    def counted(low: int, high: int) -> str:
        return " ".join(map(str, [100, *random.choices(range(low, high), k=100)]))

    solver, peers = bundled("s-nim"), {"memoised recursion": compiled("s-nim.c")}
    sets = (
        [counted(1, reach), 100, *(counted(0, 10_001) for _ in range(100))]
        for reach in [200, 1000, 10_000] * 33
    )
    race("`s-nim`", solver, peers, write("input", itertools.chain(*sets, [0])))


def nim_product() -> None:
    peers = {"Karatsuba, 8-bit table": compiled("nim-product.cpp")}
    race("`nim-product`", bundled("nim-product"), peers, pairs("input", lambda: 2**64 - 1))


def grundys_game() -> None:
    def values(last: int) -> Job:
        return job(GRUNDY, "game", "values", "grundy", "--up-to", last, "--json")

    definition = job(compiled("grundys-game.c"), stdin=write("small", [2**16]))
    values(2**16)()
    total = sum(json.loads(Path("out").read_text())["values"])
    definition()
    require(total == int(Path("out").read_text()), "the definition gives our values")
    ours, theirs = best(values(2**20), definition, rounds=3)
    peer = "a plain loop over all moves, estimated as 256 times its time to 2^16"
    show("`game values grundy` to 2^20", peer, ours, 256 * theirs)


def ogsolve() -> str:
    peer = "ogsolve/bin/ogsolve"
    if not Path(peer).exists():
        run("cargo", "install", "ogsolve", "--root", "ogsolve")
    return peer


def periods() -> None:
    peer = ogsolve()
    for code, heaps in [("0.127", 94_000), ("0.16", 510_000), ("0.56", 660_000)]:
        ours = job(GRUNDY, "game", "period", f"octal:{code}", "--up-to", heaps, "--json")
        theirs = [job(peer, code, "-m", method, "-n", heaps) for method in ["rc", "rc2"]]
        ours()
        found = json.loads(Path("out").read_text())
        theirs[0]()
        claim = f"length {found['period']} and pre-period {found['preperiod']}\n"
        require(found["proved"] and claim in Path("out").read_text(), f"ogsolve agrees on {code}")
        mine, *others = best(ours, *theirs)
        show(f"`game period octal:{code}`", "`ogsolve`", mine, min(others))


def no_period() -> None:
    """Octal games that have no period in reach."""
    heaps = 200_000
    codes = ["0.6", "0.04", "0.06", "0.14", "0.36", "0.37", "0.64", "0.74", "0.104", "0.106"]
    for code in codes:
        ours = job(GRUNDY, "game", "period", f"octal:{code}", "--up-to", heaps, "--json")
        theirs = [job(ogsolve(), code, "-m", method, "-n", heaps) for method in ["rc", "rc2"]]
        run(GRUNDY, "game", "values", f"octal:{code}", "--up-to", 20_000, "--json")
        values = json.loads(Path("out").read_text())["values"]
        run(ogsolve(), code, "-m", "rc", "-n", 20_000, "--print-nimbers")
        printed = " ".join(re.findall(r"\d+", Path("out").read_text()))
        require(" ".join(map(str, values)) in printed, f"ogsolve agrees on {code}")
        mine, *others = best(ours, *theirs, rounds=3)
        show(f"`game period octal:{code}`", "`ogsolve`", mine, min(others))


def tiny_cases(count: int) -> str:
    for number in range(count):
        write(f"tiny-{count}/{number}.in", ["3 5"])
        write(f"tiny-{count}/{number}.ans", [0])
    return f"tiny-{count}"


def judging(command: str, cases: str, jobs: int = 1, status: int = 0) -> Job:
    return job(
        GRUNDY, "test", "--command", command, "--cases", cases, "--jobs", jobs, status=status
    )


def many_cases() -> None:
    cases = tiny_cases(1000)
    source = ROOT / "problems/wythoff/main.rs"
    ours = job(GRUNDY, "test", "--solution", source, "--cases", cases, "--jobs", 1)
    times = best(ours, job(compiled("spawn.c"), bundled("wythoff"), cases, 1000))
    show("`test --jobs 1`, 1,000 tiny cases", "fork, exec and wait", *times)


def long_answer(count: int) -> list[int]:
    numbers = random.choices(range(10**8, 10**9), k=count)
    write(f"long-{count}/1.in", [])
    write(f"long-{count}/1.ans", numbers)
    return numbers


def long_output() -> None:
    numbers, cases = long_answer(5 * MILLION), f"long-{5 * MILLION}"
    # Unlike cat, dd does write the bytes, and does not ask the kernel to copy a file.
    printing = "dd bs=64k status=none if="
    outputs: list[tuple[str, Iterable[object], int]] = [
        ("identical", numbers, 0),
        ("wrong in the last line", [*numbers[:-1], 1], 1),
        ("a blank after each line", (f"{number} " for number in numbers), 0),
    ]
    for what, lines, status in outputs:
        write("printed", lines)
        # cmp would stop at the first blank, so it always gets the file that it reads to the end.
        peer = job("sh", "-c", f"{printing}{cases}/1.ans > copy && cmp copy {cases}/1.ans; rm copy")
        times = best(judging(f"{printing}printed", cases, status=status), peer)
        show(f"judging 50 MB, {what}", "writing it, then `cmp`", *times)


def workspace(name: str, problems: int) -> Job:
    """Gives the job that judges the workspace's `wythoff` on its samples."""
    shutil.rmtree(name, ignore_errors=True)
    run(GRUNDY, "init", name)
    inside = ["env", "-C", name, GRUNDY]
    run(*inside, "practice", "wythoff")
    shutil.copy(ROOT / "problems/wythoff/main.rs", f"{name}/problems/wythoff")
    for number in range(1, problems):
        run(*inside, "new", f"p{number}")
    return job(*inside, "test", "wythoff", "--samples")


def edit_cycle() -> None:
    test = workspace("one", 1)

    def after_edit() -> None:
        with open("one/problems/wythoff/main.rs", "a") as source:
            source.write(f"// {time.time_ns()}\n")
        test()

    bundled("wythoff")
    rustc = job("rustc", "-O", "--edition=2021", "bundle.rs")
    edited, unedited, building = best(after_edit, test, rustc, rounds=45)
    peer = "`rustc -O` on the bundle"
    show("`test --samples` after an edit", peer, edited, building)
    show("`test --samples` with no edit", peer, unedited, building)
    crowded = best(workspace("thousand", 1000), test)
    show("the same, among 1,000 problems", "among 1", *crowded)
    # The compile check is cached by now.
    times = best(
        job(GRUNDY, "bundle", "wythoff"), job("rustc", write("empty.rs", ["fn main() {}"]))
    )
    show("`bundle wythoff`, without compiling", "`rustc` on an empty program", *times)


def submitting() -> None:
    test = workspace("one", 1)
    manifest = Path("one/Cargo.toml")
    table = "[package.metadata.grundy]\n"
    manifest.write_text(manifest.read_text().replace(table, table + 'submit = "true {file}"\n'))
    inside = ["env", "-C", "one", GRUNDY]
    bundled("wythoff")
    rustc = job("rustc", "-O", "--edition=2021", "bundle.rs")
    times = []
    for _ in range(45):
        with open("one/problems/wythoff/main.rs", "a") as source:
            source.write(f"// {time.time_ns()}\n")
        test()
        times.append(best(job(*inside, "submit", "wythoff"), rustc, rounds=1))
    least = map(min, zip(*times, strict=True))
    show("`submit`, just after a passing `test`", "`rustc -O` on the bundle", *least)


def after_doctor() -> None:
    """Each round starts with an empty cache."""
    workspace("one", 1)
    shutil.copy(SOLVERS / "contest.cpp", "one/contest.cpp")
    write("one/sum/1.in", ["3 5"])
    write("one/sum/1.ans", [8])
    inside = ["env", "-C", "one", f"GRUNDY_CACHE_DIR={WORK / 'fresh'}", GRUNDY]
    tests = [
        ("Rust", "problems/wythoff/main.rs", ["wythoff", "--samples"]),
        ("C++", "contest.cpp", ["--solution", "contest.cpp", "--cases", "sum"]),
    ]
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for _ in range(3):
        shutil.rmtree("fresh", ignore_errors=True)
        run(*inside, "doctor")
        for (language, source, words), turn in itertools.product(tests, ["first", "later"]):
            with open(f"one/{source}", "a") as file:
                file.write(EDITS[language].format(time.time_ns()))
            times[language, turn] += best(job(*inside, "test", *words), rounds=1)
    for language, _, _ in tests:
        first, later = min(times[language, "first"]), min(times[language, "later"])
        show(f"the first {language} test after `doctor`", "a test after an edit", first, later)


def stressing() -> None:
    runs = 1000
    workspace("one", 1)
    # A problem of the catalogue would bring a fourth program, its validator.
    folder = Path("one/problems/a")
    write(f"{folder}/problem.toml", ["format = 1"])
    for name, source in [("main", "wythoff"), ("brute", "wythoff"), ("gen", "pair")]:
        shutil.copy(PEERS / f"{source}.c", folder / f"{name}.c")
    solver, generator = compiled("wythoff.c"), compiled("pair.c")
    step = f"{generator} $seed > in; {solver} < in > a; {solver} < in > b; cmp a b || exit 1"
    loop = job("bash", "-c", f"for seed in $(seq {runs}); do {step}; done")
    ours = job("env", "-C", "one", GRUNDY, "stress", "a", "--runs", runs, "--jobs", 1)
    times = best(ours, loop, rounds=5)
    show("`stress --jobs 1`, three native programs", "a bash loop with `cmp`", *times)


def scoring() -> None:
    cases = 200
    shutil.rmtree("heuristic", ignore_errors=True)
    run(GRUNDY, "init", "heuristic")
    inside = ["env", "-C", "heuristic", GRUNDY]
    scorer, inputs = WORK / compiled("scorer.c"), "heuristic/testdata/a"
    settings = ["format = 1", f"scorer = {json.dumps(str(scorer))}", 'objective = "maximize"']
    write("heuristic/problems/a/problem.toml", settings)
    shutil.copy(PEERS / "busy.c", "heuristic/problems/a/main.c")
    for number in range(cases):
        write(f"{inputs}/{number}.in", [number])
    Path("outputs").mkdir(exist_ok=True)
    step = f"{compiled('busy.c')} < $0 > outputs/$$ && {scorer} $0 outputs/$$"
    loop = f"ls {inputs}/*.in | xargs -P {os.cpu_count()} -n 1 sh -c '{step}'"
    times = best(job(*inside, "score", "a"), job("sh", "-c", loop), rounds=3)
    show("`score`, 200 cases of 50 ms", "a bare parallel loop", *times)


def describing() -> None:
    """In MB a second, beside no peer."""
    workspace("one", 1)
    lines = ["n", "a[n]", "n - 1 times { u v }", "where", "2 <= n <= 2e6", "1 <= a <= 1e9"]
    write("one/problems/wythoff/input.spec", [*lines, "tree (u, v)"])
    inside = ["env", "-C", "one", GRUNDY, "input"]
    generate = job(*inside, "gen", "wythoff", "--size", "max")
    generate()
    Path("out").rename("large")
    megabytes = Path("large").stat().st_size / MILLION
    times = best(generate, job(*inside, "check", "wythoff", WORK / "large"), rounds=5)
    for command, seconds in zip(["gen", "check"], times, strict=True):
        speed = f"{megabytes / seconds:.0f} MB a second"
        print(f"| `input {command}`, a list and a tree | | {seconds * 1e3:,.1f} | | {speed} |")


def cpp_edit_cycle() -> None:
    shutil.copy(SOLVERS / "contest.cpp", "contest.cpp")
    write("sum/1.in", ["3 5"])
    write("sum/1.ans", [8])

    def after_edit() -> None:
        with open("contest.cpp", "a") as source:
            source.write(f"int edit_{time.time_ns()};\n")
        run(GRUNDY, "test", "--solution", "contest.cpp", "--cases", "sum")

    times = best(after_edit, job("g++", "-O2", "-std=gnu++20", "contest.cpp"), rounds=7)
    show("`test` after editing C++", "`g++ -O2`", *times)


def first_command() -> None:
    """From nothing but downloaded crates, so it is run once, and only when it is named."""
    times = []
    for name, commit in [("now", "HEAD"), ("then", "2a0139d")]:
        shutil.rmtree(name, ignore_errors=True)
        run("git", "clone", "--no-checkout", ROOT, name)
        run("git", "-C", name, "checkout", commit)
        run("env", "-C", name, "cargo", "fetch")
        first_block = Path(name, "README.md").read_text().split("```sh\n")[1]
        command = next(line for line in first_block.splitlines() if line.startswith("cargo run"))
        cache = f"GRUNDY_CACHE_DIR={WORK / name / 'target/cache'}"
        times += best(job("env", "-C", name, cache, "sh", "-c", command), rounds=1)
    show("the README's first command", "at commit 2a0139d", *times)


def peak_mib(command: str, cases: str) -> float:
    """The runner's own peak. A child of this script would be charged with the script's size."""
    words = [GRUNDY, "test", "--command", command, "--cases", cases, "--jobs", "1"]
    peak = 0
    with subprocess.Popen(words, stdout=subprocess.DEVNULL) as runner:
        while runner.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{runner.pid}/status").read_text())
            peak = int(found[1]) if found else peak
    return peak / 1024


def growth() -> None:
    solver = bundled("wythoff")
    sizes = [2 * MILLION, 20 * MILLION]
    for count in sizes:
        long_answer(count)
    for work, peer, runs in [
        ("10,000 cases", "1,000 cases", [(solver, tiny_cases(count)) for count in [1000, 10_000]]),
        (
            "200 MB of output",
            "20 MB",
            [(f"cat long-{count}/1.ans", f"long-{count}") for count in sizes],
        ),
    ]:
        small, large = best(*(judging(*it) for it in runs), rounds=3)
        memory = [f"{peak_mib(*it):.1f} MiB" for it in runs]
        show(f"judging {work} ({memory[1]})", f"{peer} ({memory[0]})", large, small)
    tenth = pairs("input", lambda: 10**9, counted=False)
    Path("tenfold").write_bytes(Path(tenth).read_bytes() * 10)
    times = best(job(solver, stdin="tenfold"), job(solver, stdin=tenth))
    show("`wythoff` on 10^7 pairs", "10^6 pairs", *times)


def second_core() -> None:
    solver, cases = bundled("wythoff"), tiny_cases(1000)
    show(
        "`test --jobs 2`, 1,000 tiny cases",
        "`--jobs 1`",
        *best(*(judging(solver, cases, jobs) for jobs in [2, 1])),
    )
    stress = (job(GRUNDY, "stress", "nim-game", "--runs", 300, "--jobs", jobs) for jobs in [2, 1])
    show("`stress nim-game --jobs 2`, 300 runs", "`--jobs 1`", *best(*stress, rounds=5))


def limits() -> None:
    """The solvers that come nearest to their judges' limits."""
    shares: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    for path in sorted(ROOT.glob("problems/*/problem.toml")):
        name, manifest = path.parent.name, tomllib.loads(path.read_text())
        solver = bundled(name)
        piped = solver if "interactor" in manifest else f"sh -c 'cat | {solver}'"
        for source, command in [("a file", solver), ("a pipe", piped)]:
            run(GRUNDY, "test", name, "--command", command, "--jobs", 1, "--json")
            for case in json.loads(Path("out").read_text())["problems"][0]["cases"]:
                seconds, mib = case["cpu_ms"] / 1000, case["memory_kib"] / 1024
                shares["time", source].append((seconds / manifest.get("time-limit", 2), name))
                shares["memory", source].append((mib / manifest.get("memory-limit", 1024), name))
    for (resource, source), found in shares.items():
        share, name = max(found)
        print(f"| most {resource}, from {source}: `{name}` | its limit | | | {share:.2f} of it |")


ROWS = {
    row.__name__.replace("_", "-"): row
    for row in [
        plain_calls,
        wythoff,
        many_a_plus_b,
        s_nim,
        nim_product,
        grundys_game,
        periods,
        no_period,
        many_cases,
        long_output,
        edit_cycle,
        cpp_edit_cycle,
        submitting,
        after_doctor,
        stressing,
        scoring,
        describing,
        growth,
        second_core,
        limits,
        first_command,
    ]
}


def main() -> None:
    chosen = sys.argv[1:] or [name for name in ROWS if name != "first-command"]
    if not set(chosen) <= set(ROWS):
        sys.exit(f"{__doc__}\nROWS: {', '.join(ROWS)}")
    WORK.mkdir(parents=True, exist_ok=True)
    os.chdir(WORK)
    os.environ.update(GRUNDY_CACHE_DIR=str(WORK / "cache"), TMPDIR=str(WORK))
    run("cargo", "build", "--release", "--package", "grundy")
    print("| work | peer | grundy, ms | peer, ms | ratio |\n|---|---|--:|--:|---|")
    for name in chosen:
        random.seed(1)
        ROWS[name]()


if __name__ == "__main__":
    main()
