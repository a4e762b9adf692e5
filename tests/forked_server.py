"""The real dashboard, forked from a process that has imported it, since importing is most of a start."""

import multiprocessing
import os
import sys

from tests.live_server import LiveServer

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
multiprocessing.set_forkserver_preload(["dashboards.cli.commands", "dashboards.hosts.server.serving"])


def _run_command(arguments, environment, log):
    from dashboards.cli.commands import main

    multiprocessing.current_process().daemon = False  # or it may not start the reviews' process
    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
            stream.reconfigure(encoding="utf-8", line_buffering=True)
    sys.argv[1:] = arguments
    main()


class _Fork(multiprocessing.get_context("forkserver" if CAN_FORK else "spawn").Process):
    """With the words of `subprocess.Popen`."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


class ForkedServer(LiveServer):
    """A test of how the program starts or ends needs a `LiveServer`."""

    def _launch(self, arguments, environment):
        self._log.write_text("")
        process = _Fork(target=_run_command, args=(arguments, environment, self._log), daemon=True)
        process.start()
        return process
