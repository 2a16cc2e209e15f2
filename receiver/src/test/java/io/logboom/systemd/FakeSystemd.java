package io.logboom.systemd;

import io.logboom.testbed.Child;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Listens on a real Unix datagram socket, as systemd does. */
final class FakeSystemd extends Child {
    private static final String PROGRAM = """
            import socket, sys
            listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
            listener.bind("\\0" + sys.argv[1][1:] if sys.argv[1][0] == "@" else sys.argv[1])
            print("bound", file=sys.stderr, flush=True)
            while True:
                print(listener.recv(4096).decode().replace("\\n", "|"), flush=True)
            """;

    FakeSystemd(Path folder, String address) throws IOException {
        super(folder, List.of(Programs.path("python3"), "-c", PROGRAM, address), Map.of());
        awaitLog("bound");
    }

    /** One for each datagram, with a bar between its lines. */
    List<String> messages() {
        return out().lines().toList();
    }

    void awaitMessage(String start) {
        await(start, () -> messages().stream().anyMatch(message -> message.startsWith(start)));
    }
}
