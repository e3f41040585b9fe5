"""The socket, and the WSGI server on it."""

import errno
import logging
import socket
from wsgiref.types import WSGIApplication

from waitress.server import create_server

from generator.problems import Refusal

THREADS = 48
LARGEST_REQUEST = 8 * 1024 * 1024  # Room for a story at its limit, once a browser has escaped it.


class Server:
    """It holds its port from the start, so that a port in use is reported before the first build."""

    def __init__(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise Refusal(f"port {port} is in use; stop what is using it, or choose another with --port") from None
            raise Refusal(f"can't serve on {host}, port {port}: {getattr(error, 'strerror', error)}") from None
        self.port: int = self._socket.getsockname()[1]

    def run(self, app: WSGIApplication) -> None:
        """Answers requests for as long as the program runs."""
        logging.getLogger("waitress").setLevel(logging.ERROR)
        server = create_server(
            app,
            sockets=[self._socket],
            threads=THREADS,
            connection_limit=400,
            max_request_body_size=LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # They show that a request from this machine was only relayed by it.
            log_socket_errors=False,
        )
        server.run()
