"""A stage that kills its worker. Workers must be able to import it."""

import os
import signal


def die_at_first(job, tally, deaths):
    with tally.open("a") as stream:
        stream.write("x")
    if len(tally.read_text()) <= deaths:
        os.kill(os.getpid(), signal.SIGTERM)
    return {}
