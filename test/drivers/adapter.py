"""The adapter protocol of docs/adapters.md, for clients written in Python."""

import json
import sys
import threading


def run_adapter(adapter):
    """Calls the adapter's connect, read, write, subscribe and close with each request."""
    replies, lock = sys.stdout, threading.Lock()
    # Libraries that print must not write between the replies.
    sys.stdout = sys.stderr

    def send(**message):
        with lock:
            print(json.dumps(message), file=replies, flush=True)

    for line in sys.stdin:
        request = json.loads(line)
        number, op = request["id"], request["op"]
        try:
            if op == "read":
                send(id=number, value=adapter.read(request))
                continue
            if op == "subscribe":
                adapter.subscribe(request, lambda value, n=number: send(subscription=n, value=value))
            else:
                getattr(adapter, op)(request)
            send(id=number)
        except Exception as error:
            send(id=number, error=f"{type(error).__name__}: {error}")
