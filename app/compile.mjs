// node compile.mjs LEVEL: compile sources.zip to bytecode.zip with the Pyodide in the current folder, since bytecode
// is particular to a version of Python. LEVEL is that of Python's -O.

import { readFileSync, writeFileSync } from "node:fs";
import { argv, cwd } from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
// A traceback then has lines but no columns, and the bytecode is much smaller.
const python = await loadPyodide({ indexURL: cwd(), env: { PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("sources.zip", readFileSync("sources.zip"));
python.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

header = MAGIC_NUMBER + bytes(12)  # no flags, and no source whose time and size to compare
with ZipFile("sources.zip") as sources, ZipFile("bytecode.zip", "w") as bytecode:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=${Number(argv[2])})
        bytecode.writestr(name + "c", header + marshal.dumps(code))
`);
writeFileSync("bytecode.zip", python.FS.readFile("bytecode.zip"));
