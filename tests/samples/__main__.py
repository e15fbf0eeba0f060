import json
import pickle
import sys
from pathlib import Path

from samples import contents, python_objects

path, values = Path(sys.argv[1]), python_objects()
path.write_bytes(pickle.dumps(values, 4))
path.with_suffix(".json").write_text(json.dumps(contents(values)) + "\n")
