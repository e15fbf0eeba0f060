// Starts the site's Python under Node.js, and compiles the modules that every visit imports.
// That shortens each start in the browser, and shows that the wheel runs.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, sources, extractDir, target] = process.argv.slice(2);
const PROGRAM = `
import importlib.util, marshal, sys, zipfile
from concentration_columns.site.preloading import preload

preload()
import concentration_columns.grading.in_session
import concentration_columns.site.output_limit, concentration_columns.site.page_news
import concentration_columns.grading.pytest_plugin.own_tests

UNCHECKED_HASH = (1).to_bytes(4, "little")
specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
sources = {spec.origin: spec.loader for spec in specs if spec and str(spec.origin).endswith(".py")}
with zipfile.ZipFile("/tmp/compiled.zip", "w") as compiled:
    for path, loader in sorted(sources.items()):
        source = loader.get_data(path)
        code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
        header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
        compiled.writestr(path, header + code)
`;

try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
  const pyodide = await loadPyodide({ indexURL: folder });
  pyodide.unpackArchive(new Uint8Array(readFileSync(sources)), "zip", { extractDir });
  pyodide.runPython(PROGRAM);
  writeFileSync(target, pyodide.FS.readFile("/tmp/compiled.zip"));
} catch (error) {
  // Node's own report would quote a megabyte of Pyodide.
  console.error(error.message);
  process.exit(1);
}
