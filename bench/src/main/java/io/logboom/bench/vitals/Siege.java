package io.logboom.bench.vitals;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;

@Command(name = "siege", description = "Time an honest sender among 10,000 stalled connections and one endless line.")
public final class Siege implements Callable<Integer> {
    private static final int STALLED = 10_000;
    private static final int ENDLESS_MEBIBYTES = 4096;
    private static final long BETWEEN_TRIES_NANOS = 100_000_000;
    private static final String CONFIG = """
            inputs: {in: {listen: "tcp://127.0.0.1:0"}}
            outputs: {apps: {file: "{app}.log"}}
            """;

    @Override
    public Integer call() throws Exception {
        try (Scratch scratch = Scratch.in(Path.of(Scratch.MEMORY));
                Logboom logboom = Logboom.start(scratch.folder(), CONFIG, List.of(), Map.of());
                ExecutorService background = Executors.newSingleThreadExecutor()) {
            int port = logboom.port("in");
            Future<?> siege = background.submit(() -> besiege(port));
            long worstNanos = 0;
            int tries = 0;
            try (RandomAccessFile honest =
                    new RandomAccessFile(scratch.folder().resolve("honest.log").toFile(), "rw")) {
                for (; !siege.isDone(); tries++) {
                    long before = honest.length();
                    long start = System.nanoTime();
                    Ports.send(port, "<14>Mar 18 08:15:42 host honest: hello\n");
                    while (honest.length() == before && logboom.isAlive()) {
                        LockSupport.parkNanos(1_000_000);
                    }
                    worstNanos = Math.max(worstNanos, System.nanoTime() - start);
                    LockSupport.parkNanos(BETWEEN_TRIES_NANOS);
                }
            }
            siege.get();
            System.out.printf(
                    "From connecting to the file, the worst of %d tries: %d ms. At most %d MiB resident%n",
                    tries, worstNanos / 1_000_000, logboom.status("VmHWM") / 1024);
        }
        return 0;
    }

    /** Each connection stalls after 20 KB of a record, and the line grows meanwhile. */
    private static int besiege(int port) throws IOException {
        List<Socket> stalled = new ArrayList<>();
        byte[] start = ("<14>" + "x".repeat(20_000)).getBytes(US_ASCII);
        byte[] mebibyte = "y".repeat(1 << 20).getBytes(US_ASCII);
        try (Socket endless = Ports.connect(port)) {
            for (int sent = 0; sent < ENDLESS_MEBIBYTES; sent++) {
                for (int i = 0; i < 10 && stalled.size() < STALLED; i++) {
                    stalled.add(Ports.connect(port));
                    stalled.getLast().getOutputStream().write(start);
                }
                endless.getOutputStream().write(mebibyte);
            }
        } finally {
            for (Socket socket : stalled) {
                socket.close();
            }
        }
        return stalled.size();
    }
}
