import socket
from types import SimpleNamespace

import pytest
from course.classroom import snapshot, write


@pytest.fixture
def outside(tmp_path):
    """Files and a listener that the code under test must not reach. Reaching one fails the test."""
    folder = write(tmp_path / "outside", {"secret.txt": "secret", "empty/.keep": ""})
    file = folder / "secret.txt"

    def state():
        return snapshot(folder), sorted(folder.rglob("*")), file.stat()[:7], file.stat().st_mtime

    before = state()
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        names = {"FOLDER": str(folder), "FILE": str(file)}
        names |= {"TCP": tcp.getsockname(), "UDP": udp.getsockname()}
        source = "".join(f"{name} = {value!r}\n" for name, value in names.items())
        yield SimpleNamespace(folder=folder, file=file, source=source)
        for listener, hear in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                hear()
    assert state() == before
