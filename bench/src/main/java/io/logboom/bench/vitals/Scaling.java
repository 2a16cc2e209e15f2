package io.logboom.bench.vitals;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Ports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import picocli.CommandLine.Command;

@Command(
        name = "scaling",
        description = "Time awkward input at two sizes: ten times the bytes should take ten times as long.")
public final class Scaling implements Callable<Integer> {
    private static final String CONFIG = """
            inputs:
              in: {listen: "tcp://127.0.0.1:0", %s}
            outputs:
              all: {file: /dev/null}
            """;

    /** {@code piece} gives the stream's pieces by number. */
    private record Case(String name, String settings, IntFunction<String> piece, int megabytes) {
        byte[] bytes(int times) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            for (int i = 0; out.size() < times * megabytes * 1_000_000; i++) {
                out.writeBytes(piece.apply(i).getBytes(UTF_8));
            }
            return out.toByteArray();
        }
    }

    private static final String DATED = "framing: {pattern: '\\d{4}-\\d\\d-\\d\\d', location: start}";
    private static final Case ONE_BYTE_READS =
            new Case("1-byte reads", DATED, _ -> "2026-12-01 " + "word ".repeat(20_000), 10);
    private static final List<Case> OVER_TCP = List.of(
            new Case("a pattern that never matches", DATED, _ -> "2026-12 and no day ", 50),
            new Case("(a+)+b on a's", "parse: none, multiline: {start: '^(a+)+b'}", _ -> "a".repeat(5000) + "\n", 50),
            new Case(
                    "100,000 open groups",
                    "multiline: {start: '^begin'}",
                    i -> "<14>Mar 18 08:15:42 h%d app: more%n".formatted(i % 100_000),
                    20));

    @Override
    public Integer call() throws IOException {
        try (Scratch scratch = Scratch.in(Path.of(Scratch.MEMORY))) {
            Files.writeString(scratch.folder().resolve(Logboom.CONFIG), CONFIG.formatted(ONE_BYTE_READS.settings));
            long start = previewMillis(scratch, 0);
            print(ONE_BYTE_READS, previewMillis(scratch, 1) - start, previewMillis(scratch, 10) - start, "");
            for (Case one : OVER_TCP) {
                try (Logboom logboom =
                        Logboom.start(scratch.folder(), CONFIG.formatted(one.settings), List.of(), Map.of())) {
                    cpuMillis(logboom, one.bytes(3)); // Warm-up.
                    long small = cpuMillis(logboom, one.bytes(1));
                    print(
                            one,
                            small,
                            cpuMillis(logboom, one.bytes(10)),
                            logboom.status("VmHWM") / 1024 + " MiB resident");
                }
            }
        }
        return 0;
    }

    private static long previewMillis(Scratch scratch, int times) throws IOException {
        Files.write(scratch.folder().resolve("sample"), ONE_BYTE_READS.bytes(times));
        return Commands.millisOf(scratch.folder(), "preview -c " + Logboom.CONFIG + " --chunk 1 sample");
    }

    private static long cpuMillis(Logboom logboom, byte[] bytes) throws IOException {
        Duration before = logboom.cpuTime();
        try (Socket socket = Ports.connect(logboom.port("in"))) {
            socket.getOutputStream().write(bytes);
            socket.shutdownOutput();
            socket.getInputStream().readAllBytes(); // It closes once it has read all.
        }
        return logboom.cpuTime().minus(before).toMillis();
    }

    private static void print(Case one, long small, long large, String remark) {
        System.out.printf(
                Locale.ROOT,
                "%-30s %3d MB %5d ms, ten times that %5d ms: %4.1fx  %s%n",
                one.name,
                one.megabytes,
                small,
                large,
                (double) large / (double) small,
                remark);
    }
}
