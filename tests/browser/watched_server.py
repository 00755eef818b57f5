"""`streamlit`, with a thread that keeps writing to a file what the process holds of a visit. Garbage counts."""

import gc
import io
import sys
import threading
import time
from pathlib import Path

from streamlit.web import cli

MARKER = "confidential"  # the upload begins with it, and with more


def held():
    containers = gc.get_objects()
    kinds = {type(thing).__name__ for thing in containers} & {"Visit", "UndrawnRows"}
    untracked = [thing for thing in gc.get_referents(*containers) if not gc.is_tracked(thing)]
    buffers = [thing.getvalue() for thing in containers if type(thing) is io.BytesIO and not thing.closed]
    for thing in buffers + untracked + gc.get_referents(*untracked):
        if type(thing) is str and thing != MARKER and thing.startswith(MARKER):
            kinds.add("name")
        elif type(thing) in (bytes, bytearray) and thing.startswith(MARKER.encode()) and len(thing) > 1000:
            kinds.add("file")
    return " ".join(sorted(kinds))


def report(path):
    # Looking holds every object, so a collection must wait until it is over.
    looking = threading.RLock()
    gc.callbacks.append(lambda phase, _: looking.acquire() if phase == "start" else looking.release())
    while True:
        with looking:
            path.with_suffix(".new").write_text(held())
        path.with_suffix(".new").replace(path)
        time.sleep(1)


if __name__ == "__main__":
    threading.Thread(target=report, args=(Path(sys.argv.pop(1)),), daemon=True).start()
    cli.main()
