"""Starts a served page's kernel: a small one, which never outlives the server."""

import os
import sys
import threading
import time


def _follow_server(server: int) -> None:
    # ipykernel looks too, but only once it is up: it can miss a server that died before then.
    while os.getppid() == server:
        time.sleep(0.5)
    os._exit(1)


def main() -> None:
    if sys.platform != "win32":  # there, ipykernel waits on the server's handle
        server = int(os.environ["JPY_PARENT_PID"])
        threading.Thread(target=_follow_server, args=[server], daemon=True).start()
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # nobody debugs here: save memory

    from ipykernel.kernelapp import launch_new_instance

    quiet = ["--HistoryManager.enabled=False", "--IPKernelApp.log_level=CRITICAL"]
    no_code = "--InteractiveShell.xmode=Minimal"  # in what a fault sends to the browser
    launch_new_instance([*sys.argv[1:], *quiet, no_code])


if __name__ == "__main__":
    main()
