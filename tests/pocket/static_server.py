"""A plain static file server, with the site under a sub-path."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/games/orion/"


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, owner, *arguments):
        self._owner = owner
        super().__init__(*arguments, directory=owner.folder)

    def do_GET(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        self.path = "/" + self.path.removeprefix(SUB_PATH)
        self._owner.asked.append(self.path)
        return super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        super().end_headers()

    def copyfile(self, source, target):
        data = self._owner.on_the_way(self.path, source.read())
        self._owner.bytes_sent += len(data)
        target.write(data)

    def log_message(self, *details):
        pass


class StaticServer:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.asked, self.bytes_sent = [], 0
        self.on_the_way = lambda path, data: data  # a test may hold up a file, or cut it short
        self._server = None

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        self._server.handle_error = lambda *details: None  # a browser that is killed hangs up
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        if self._server is not None:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def url(self, address=""):
        return f"http://127.0.0.1:{self.port}{SUB_PATH}" + (f"#{address}" if address else "")

    def __enter__(self):
        return self.start()

    def __exit__(self, *details):
        self.stop()
