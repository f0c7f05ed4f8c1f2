"""A proxy on 127.0.0.1 whose connections can die without a word, as a network's do."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait


@contextmanager
def silent_proxy(port):
    """Gives its port, and an event while which is set all that is sent is dropped."""
    cut = threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                other, is_dead = {self.request: server, server: self.request}, False
                while True:
                    sender, *_ = wait(list(other))
                    if not (data := sender.recv(65536)):
                        return
                    is_dead = is_dead or cut.is_set()
                    if not is_dead:
                        other[sender].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy.server_address[1], cut
        finally:
            proxy.shutdown()
