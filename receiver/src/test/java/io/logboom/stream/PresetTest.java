package io.logboom.stream;

import static io.logboom.stream.Rig.header;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.config.InputConfig;
import io.logboom.testbed.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PresetTest {
    static final String ALL = "[java, python, go, dotnet, ruby, node]";
    private static final Path TRACES = Checkout.root().resolve("receiver/src/test/resources/traces");

    static List<String> traces() throws IOException {
        try (Stream<Path> files = Files.list(TRACES)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".txt"))
                    .sorted()
                    .toList();
        }
    }

    static String trace(String name) throws IOException {
        return Files.readString(TRACES.resolve(name)).stripTrailing();
    }

    static boolean opensByItself(String trace) {
        return Stream.of("Exception in thread", "Unhandled exception", "panic:", "fatal error:")
                .anyMatch(trace::startsWith);
    }

    @ParameterizedTest
    @MethodSource("traces")
    void aRealTraceIsOneRecord(String name) throws IOException {
        String trace = trace(name);
        List<String> expected = opensByItself(trace)
                ? List.of("ready", "it failed", trace, "next", "last")
                : List.of("ready", "it failed\n" + trace, "next", "last");
        String wire = "ready\nit failed\n" + trace + "\nnext\nlast\n";
        String relayed = wire.lines()
                .map(line -> header("web") + line.replace("\t", "#011") + "\r\n")
                .collect(Collectors.joining());
        for (String preset : List.of(name.substring(0, name.indexOf('-')), ALL)) {
            String multiline = "multiline: {preset: " + preset + "}\n";
            assertThat(new Rig(multiline + "parse: none").read(wire).close().texts())
                    .as(preset)
                    .isEqualTo(expected);
            assertThat(new Rig(multiline)
                            .read(relayed).pass(2000).texts().stream().map(text -> text.replace("#011", "\t")))
                    .as("%s, relayed", preset)
                    .containsExactlyElementsOf(expected);
        }
    }

    @Test
    void noLineIsLostDoubledOrMovedInAnyMixOfTraces() throws IOException {
        List<String> pool = new ArrayList<>(List.of("plain", "2026-03-03 10:00:00 stamped"));
        for (String name : traces()) {
            pool.addAll(
                    trace(name).lines().filter(line -> !line.isEmpty()).limit(8).toList());
        }
        InputConfig input = Rig.input("parse: none\nmultiline: {max_lines: 6, preset: " + ALL + "}");
        Random random = new Random(11);
        for (int round = 0; round < 200; round++) {
            String wire = random.ints(80, 0, pool.size()).mapToObj(pool::get).collect(Collectors.joining("\n"));
            List<String> texts = new Rig(input)
                    .read(wire.getBytes(UTF_8), () -> 1 + random.nextInt(200))
                    .close()
                    .texts();
            assertThat(String.join("\n", texts)).isEqualTo(wire);
            assertThat(texts).allMatch(text -> text.lines().count() <= 6);
        }
    }

    private static List<String> java(String wire) {
        return new Rig("parse: none\nmultiline: {preset: java}")
                .read(wire)
                .close()
                .texts();
    }

    @Test
    void aJavaTraceStartsAtAnyClassNameButNotAtAHostOrFile() {
        assertThat(java("a\ncom.acme.Oops$Inner\n\tat a.B.c(B.java:1)\nb\nnginx.service: Failed\nexample.com\n"))
                .containsExactly(
                        "a\ncom.acme.Oops$Inner\n\tat a.B.c(B.java:1)", "b", "nginx.service: Failed", "example.com");
    }

    @Test
    void linesAfterAnExceptionWithNoFramesStandAlone() {
        assertThat(java("a\nx.Oops: no stack\nb\nc\nx.Oops: two\n\tat a.B.c(B.java:1)\nx.Oops: three\nd\n"))
                .containsExactly(
                        "a\nx.Oops: no stack", "b", "c\nx.Oops: two\n\tat a.B.c(B.java:1)", "x.Oops: three", "d");
    }

    @Test
    void theRestOfATraceAfterMaxLinesIsOneRecord() {
        Rig rig = new Rig("parse: none\nmultiline: {preset: python, max_lines: 3}");
        assertThat(rig.read("Traceback (most recent call last):\n  File \"a\"\n    f()\n    ^^^\nKeyError: 1\nnext\n")
                        .close()
                        .texts())
                .containsExactly(
                        "Traceback (most recent call last):\n  File \"a\"\n    f()", "    ^^^\nKeyError: 1", "next");
    }

    @Test
    void headerlessLinesKeepWhatLooksLikeAHeader() {
        Rig rig = new Rig("multiline: {preset: headerless}");
        assertThat(rig.read(header("a") + "one\nMar  3 10:00:00 b c: quoted\n" + header("b") + "two\n")
                        .texts())
                .containsExactly("one\nMar  3 10:00:00 b c: quoted");
    }
}
