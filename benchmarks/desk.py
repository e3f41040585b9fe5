"""From logging an event at the desk to the page with its outcome, against Fava from a new transaction to a report."""

import json
import re
import socket
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, Request, build_opener

from benchmarks.builds import BLOODIED

TIMES = 9
PATIENCE = 120


@contextmanager
def _running(command: list[str], root: Path) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Gives the server's address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [*command, "--port", str(port)]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f"http://127.0.0.1:{port}", server
        finally:
            server.terminate()


def _text(opener: OpenerDirector, request: str | Request) -> str:
    with opener.open(request, timeout=PATIENCE) as answer:
        return str(answer.read().decode())


def _timed(wait: Callable[[], str], expected: str) -> tuple[float, str]:
    began = time.perf_counter()
    text = wait()
    took = time.perf_counter() - began
    if expected not in text:
        raise ValueError(f"the answer lacks {expected}")
    return took, text


def _pause(n: int) -> None:
    """As between the blows of a fight. The players' site is still being rebuilt from the last one."""
    time.sleep(1 + 2 * n / TIMES)


def _filled(address: str, page: str, form: str, **typed: str) -> Request:
    html = next(it for it in page.split("<form") if f'name="form" value="{form}"' in it).partition("</form>")[0]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', html))
    return Request(address, urlencode(hidden | typed).encode())


def time_desk(root: Path, fighter: str) -> dict[str, list[float]]:
    times = defaultdict(list)
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with _running([BLOODIED, "desk", "--no-browser"], root) as (site, server):
        assert server.stdout
        _text(opener, next(line.strip() for line in server.stdout if "key=" in line))
        for name, path, form, field, outcome in (
            ("a hit", "fight", f"blow {fighter}", "number", "− 1 damage"),
            ("treasure", "events/treasure", "event treasure", "amount", "Gained 1 gp"),
        ):
            address = f"{site}/.desk/{path}"
            page = _text(opener, address)
            for n in range(TIMES):
                _pause(n)
                preview = _filled(address, page, form, **{field: "1"}, preview="live")
                times[f"{name}, previewed"].append(_timed(partial(_text, opener, preview), outcome)[0])
                _pause(0)
                took, page = _timed(partial(_text, opener, _filled(address, page, form, **{field: "1"})), outcome)
                times[f"{name}, logged"].append(took)
    return times


def time_fava(root: Path, fava: Path) -> list[float]:
    opener = build_opener(ProxyHandler({}))
    times = []
    with _running([str(fava), "--host", "127.0.0.1", "ledger.beancount"], root) as (site, _):
        report = f"{site}/beancount/api/trial_balance"
        for _try in range(PATIENCE * 10):
            with suppress(OSError):
                _text(opener, report)
                break
            time.sleep(0.1)

        def add(currency: str) -> str:
            postings = [
                {"account": "Assets:Hero-1", "amount": f"1 {currency}"},
                {"account": "Assets:Company", "amount": ""},
            ]
            entry = {"t": "Transaction", "date": "1995-02-01", "flag": "*", "narration": "Hit", "postings": postings}
            body = json.dumps({"entries": [entry | {"meta": {}, "tags": [], "links": []}]}).encode()
            headers = {"Content-Type": "application/json"}
            _text(opener, Request(f"{site}/beancount/api/add_entries", body, headers, method="PUT"))
            return _text(opener, report)

        for n in range(TIMES):
            _pause(n)
            times.append(_timed(partial(add, f"MARK{n}"), f"MARK{n}")[0])
    return times


def compare_desks(ours: Path, theirs: Path, fava: Path, fighter: str) -> None:
    rival = median(time_fava(theirs, fava))
    print(f"  Fava: {rival:.3f} s", flush=True)
    for name, times in time_desk(ours, fighter).items():
        took = median(times)
        print(f"  {name}: {took:.3f} s, ratio {took / rival:.2f}, slowest {max(times):.3f} s", flush=True)
