"""The search index. Pagefind is given the built pages, so it can't see a secret."""

import json
import os
import re
import subprocess
import threading
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from typing import IO
from urllib.parse import quote

from pagefind_bin import get_executable

from generator.rules.problems import Problem, Stopped, Where

INDEXED = b"data-pagefind-body"
# Pagefind needs about 60 times a text's size in memory, on one core. So the pages are dealt into parts, which
# are indexed side by side and merged in the browser.
PART_BYTES = 1_000_000
AT_ONCE = 2
_FOR_EVERY_PART = re.compile(r"pagefind-entry\.json|.*\.pf_\w+")
_FOR_THE_FIRST = re.compile(r"pagefind(-worker)?\.js|wasm\..*")  # Not Pagefind's own interfaces.

Pages = tuple[tuple[str, bytes], ...]


class Indexing:
    """Starts at once, and works in the background."""

    def __init__(self, site: Mapping[str, object], language: str) -> None:
        pages = [(n, p) for n, p in site.items() if n.endswith(".html") and isinstance(p, bytes) and INDEXED in p]
        count = sum(len(page) for _, page in pages) // PART_BYTES + 1
        parts: list[list[tuple[str, bytes]]] = [[] for _ in range(count)]
        # By address, so that an edit leaves the other parts as they were.
        for name, page in sorted(pages):
            parts[zlib.crc32(name.encode()) % count].append((name, page))
        pool = ThreadPoolExecutor(AT_ONCE)
        self._parts = [pool.submit(_index, tuple(part), language.lower()) for part in parts if part]
        pool.shutdown(wait=False)

    def cancel(self) -> None:
        for part in self._parts:
            part.cancel()

    def files(self) -> dict[str, bytes]:
        folders = [f"part{n}/" if n else "" for n in range(len(self._parts))]
        files = {"pagefind/parts.json": json.dumps(folders[1:]).encode()}
        for folder, part in zip(folders, self._parts, strict=True):
            for name, content in part.result().items():
                if _FOR_EVERY_PART.fullmatch(name) or (not folder and _FOR_THE_FIRST.fullmatch(name)):
                    files[f"pagefind/{folder}{name}"] = content
        return files


@lru_cache(maxsize=32)
def _index(pages: Pages, language: str) -> dict[str, bytes]:
    """Talks to the binary over its pipes: nothing is written to disk, and the pages arrive in a fixed order."""
    try:
        with subprocess.Popen([get_executable(), "--service"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as pagefind:
            assert pagefind.stdin and pagefind.stdout
            threading.Thread(target=_send, args=(pagefind.stdin, pages, language), daemon=True).start()
            # Each answer is base64 and a comma. Pagefind quits when its input closes, so that waits for the last.
            answers, pieces = 0, []
            while answers < len(pages) + 2 and (piece := os.read(pagefind.stdout.fileno(), 1 << 20)):
                answers += piece.count(b",")
                pieces.append(piece)
        files = json.loads(b64decode(b"".join(pieces).split(b",")[-2]))["payload"]["files"]
    except (OSError, ValueError, LookupError) as error:
        raise Stopped(Problem("error", Where("", 0), f"Pagefind could not index the site ({error})", "Reinstall it.")) from None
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
