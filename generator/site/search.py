"""The search index. Pagefind is given the built pages, so it can't see a secret."""

import json
import os
import re
import subprocess
import threading
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO
from urllib.parse import quote

from pagefind_bin import get_executable

from generator.cache import Cache
from generator.problems import Problem, Stopped, Where

INDEXED = b"data-pagefind-body"
# Pagefind needs about 60 times a text's size in memory, on one core. So the pages are dealt into parts, which
# are indexed side by side and merged in the browser.
PART_CHARACTERS = 600_000
AT_ONCE = 2
_FOR_EVERY_PART = re.compile(r"pagefind-entry\.json|.*\.pf_\w+")
_FOR_THE_FIRST = re.compile(r"pagefind(-worker)?\.js|wasm\..*")  # Not Pagefind's own interfaces.

Pages = tuple[tuple[str, bytes], ...]


class Search:
    def __init__(self, characters: int, language: str, cache: Cache) -> None:
        self._cache = cache
        self._count = characters // PART_CHARACTERS + 1
        self._language = language.lower()
        self._parts: list[Future[dict[str, bytes]]] = []
        self._pool = ThreadPoolExecutor(AT_ONCE)

    def deal(self, paths: Iterable[str]) -> list[list[str]]:
        """The path chooses the part, so that an edit leaves the other parts as they were."""
        parts: list[list[str]] = [[] for _ in range(self._count)]
        for path in sorted(paths):
            parts[zlib.crc32(path.encode()) % self._count].append(path)
        return parts

    def add_part(self, pages: Mapping[str, bytes]) -> None:
        """Starts at once, and works in the background."""
        if indexed := tuple((path, page) for path, page in pages.items() if INDEXED in page):
            self._parts.append(self._pool.submit(self._cache.call, _index, indexed, self._language))

    def files(self) -> dict[str, bytes]:
        self._pool.shutdown()
        folders = [f"part{n}/" if n else "" for n in range(len(self._parts))]
        files = {"pagefind/parts.json": json.dumps(folders[1:]).encode()}
        for folder, part in zip(folders, self._parts, strict=True):
            for name, content in part.result().items():
                if _FOR_EVERY_PART.fullmatch(name) or (not folder and _FOR_THE_FIRST.fullmatch(name)):
                    files[f"pagefind/{folder}{name}"] = content
        return files


def _index(pages: Pages, language: str) -> dict[str, bytes]:
    """Talks to the binary over its pipes: nothing is written to disk, and the pages arrive in a fixed order."""
    try:
        with subprocess.Popen(
            [get_executable(), "--service"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as pagefind:
            assert pagefind.stdin and pagefind.stdout
            threading.Thread(target=_send, args=(pagefind.stdin, pages, language), daemon=True).start()
            # Each answer is base64 and a comma. Pagefind quits when its input closes, so that waits for the last.
            answers, pieces = 0, []
            while answers < len(pages) + 2 and (piece := os.read(pagefind.stdout.fileno(), 1 << 20)):
                answers += piece.count(b",")
                pieces.append(piece)
        files = json.loads(b64decode(b"".join(pieces).split(b",")[-2]))["payload"]["files"]
    except (OSError, ValueError, LookupError) as error:
        raise Stopped(
            Problem("error", Where("", 0), f"Pagefind could not index the site ({error})", "Reinstall it.")
        ) from None
    return {file["path"].replace("\\", "/"): b64decode(file["content"]) for file in files}


def _send(pipe: IO[bytes], pages: Pages, language: str) -> None:
    requests: list[dict[str, object]] = [{"type": "NewIndex", "config": {"force_language": language}}]
    for name, page in pages:
        url = "/" + quote(name.removesuffix("index.html"))
        requests.append({"type": "AddFile", "index_id": 0, "url": url, "file_contents": page.decode()})
    requests.append({"type": "GetFiles", "index_id": 0})
    messages = (json.dumps({"message_id": n, "payload": request}).encode() for n, request in enumerate(requests))
    with suppress(OSError, ValueError):  # The reader finds out, and says so.
        pipe.write(b"".join(b64encode(message) + b"," for message in messages))
        pipe.flush()
