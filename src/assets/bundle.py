"""Writes a solution's modules into it. The arguments are the solution and a file for the answer.

Only running a program shows where it looks for modules. So it is started with no input, for a
moment, and what it has not imported by then is looked up on the path as it left it.
"""

import ast
import json
import os
import runpy
import site
import sys
import sysconfig
import threading
import tokenize
from importlib.machinery import PathFinder
from importlib.util import resolve_name

SECONDS_TO_RUN = 2
# A source with none of these imports only what its statements say, from where it lies.
SIGNS = ("path", "import_module", "__import__", "exec", "addsitedir")

LOADER = """
def _add_modules(sources):
    import sys
    from importlib.machinery import ModuleSpec

    class Modules:
        def find_spec(self, name, path=None, target=None):
            if name in sources:
                return ModuleSpec(name, self, is_package=sources[name][1])

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            module.__file__, _, text = sources[module.__spec__.name]
            exec(compile(text, module.__file__, "exec", dont_inherit=True), module.__dict__)

    sys.meta_path.insert(0, Modules())

"""


def read(path: str) -> str:
    with tokenize.open(path) as file:
        return file.read()


def is_own(path: str) -> bool:
    installed = [sysconfig.get_path(kind) for kind in ("stdlib", "platstdlib", "purelib")]
    installed.append(site.getusersitepackages())
    real = os.path.realpath(path)
    if "site-packages" in real or "dist-packages" in real or "lib_pypy" in real:
        return False
    return not any(real.startswith(os.path.realpath(folder) + os.sep) for folder in installed)


def imports_in(text: str, package: str) -> "list[str]":
    names = []
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [module] + [f"{module}.{alias.name}" for alias in node.names]
    return names


class Modules:
    """The user's modules that have been found, by name."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self.sources: dict[str, tuple[str, bool, str]] = {}
        self.folders: dict[str, list[str]] = {}

    def add(self, name: str) -> None:
        if name in self.sources or name in sys.builtin_module_names or name == "__main__":
            return
        parent = name.rpartition(".")[0]
        if parent:
            self.add(parent)
            if parent not in self.folders:
                return
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if spec is None or spec.name != name:
            last = name.rpartition(".")[2]
            spec = PathFinder.find_spec(last, self.folders[parent] if parent else sys.path)
        if spec is None:
            return
        folders = list(spec.submodule_search_locations or [])
        file = spec.origin if spec.has_location else None
        if not any(is_own(place) for place in ([file] if file else folders)):
            return
        if file and not file.endswith(".py"):
            raise ImportError(f"it needs {file}, which is no Python source")
        text = read(file) if file else ""
        self.sources[name] = (os.path.basename(file or name), bool(folders), text)
        if file:
            self.files[name] = file
        if folders:
            self.folders[name] = folders
        for imported in imports_in(text, name if folders else parent):
            self.add(imported)


def with_modules(text: str, modules: Modules) -> str:
    lines = text.split("\n")
    start = 0
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            start = node.end_lineno or node.lineno
    added = LOADER + "\n_add_modules({\n"
    for name, source in sorted(modules.sources.items()):
        added += f"    {name!r}: {source!r},\n"
    added += "})\n"
    # A comment on the encoding counts only in the first two lines, and the bundle is UTF-8.
    before = [line for line in lines[:start] if not line.startswith("#")]
    return "\n".join([*before, added, *lines[start:]])


def run_for_a_moment(source: str) -> None:
    def run() -> None:
        try:
            runpy.run_path(source, run_name="__main__")
        except BaseException:
            return

    def stay(status: int) -> None:
        raise SystemExit(status)

    vars(os)["_exit"] = stay
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(SECONDS_TO_RUN)


def gather(source: str) -> "dict[str, object]":
    text = read(source)
    modules = Modules()
    for name in imports_in(text, ""):
        modules.add(name)
    texts = [text] + [module for _, _, module in modules.sources.values()]
    if any(sign in code for sign in SIGNS for code in texts):
        run_for_a_moment(source)
        modules = Modules()
        for name in imports_in(text, "") + list(sys.modules):
            modules.add(name)
    bundle = with_modules(text, modules) if modules.sources else None
    return {"modules": list(modules.files.values()), "text": bundle}


def main() -> None:
    source, answer = sys.argv[1:]
    sys.argv[:] = [source]
    sys.path[0] = os.path.dirname(source)
    errors = os.dup(2)
    # The solution may still be running, and must not be waited for.
    leave = os._exit
    try:
        document = json.dumps(gather(source))
    except (ImportError, SyntaxError) as error:
        os.write(errors, str(error).encode())
        leave(1)
    with open(answer, "w") as file:
        file.write(document)
    leave(0)


main()
