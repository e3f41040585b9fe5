"""`bloodied serve` as a real process, on a free loopback port."""

import os
import re
import subprocess
import sys
import threading
import time
from http.client import HTTPConnection

COMMAND = [os.environ["BLOODIED_COMMAND"]] if "BLOODIED_COMMAND" in os.environ else [sys.executable, "-m", "generator"]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Live:
    def __init__(self, root, *words, command="serve"):
        command = [*COMMAND, "-C", root, command, "--port", "0", *words]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        self.output = ""

    def __enter__(self):
        threading.Thread(target=self.listen, daemon=True).start()
        self.port = int(eventually(lambda: re.search(r"http://127\.0\.0\.1:(\d+)/", self.output))[1])
        self.url = f"http://127.0.0.1:{self.port}/"
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        assert "Traceback" not in self.output

    def listen(self):
        for line in self.process.stdout:
            self.output += line

    def get(self, path, method="GET", **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode(errors="replace")

    @property
    def desk(self):
        return eventually(lambda: re.search(r"http://127\S+key=\S+", self.output))[0]

    def shows(self, path, words):
        return eventually(lambda: words in self.get(path)[1])
