package io.logboom.bench.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logboom.bench.Scratch;
import io.logboom.testbed.Checkout;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fuzz",
        description = "Fuzz each parser with Jazzer. A finding's input is kept, and tried first the next time.")
public final class Fuzz implements Callable<Integer> {
    @Parameters(paramLabel = "TARGET", description = "Of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Target> targets = List.of(Target.values());

    @Option(names = "--seconds", description = "For each target. Default: ${DEFAULT-VALUE}.")
    private int seconds = 600;

    @Override
    public Integer call() throws IOException, InterruptedException {
        int findings = 0;
        for (Target target : targets) {
            try (Scratch scratch = Scratch.in(Path.of(Scratch.MEMORY))) {
                if (target == Target.SPOOL) {
                    SpoolCheck.prepare(scratch.folder());
                }
                findings += fuzz(target, scratch.folder()) ? 0 : 1;
            }
        }
        return Math.min(findings, 1);
    }

    private boolean fuzz(Target target, Path workingFolder) throws IOException, InterruptedException {
        Path folder = Checkout.root().resolve("bench/target/fuzz/" + target);
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        for (int i = 0; i < target.seeds.size(); i++) {
            Files.writeString(corpus.resolve("seed-" + i), target.seeds.get(i));
        }
        Path log = folder.resolve("log");
        Process jazzer = new ProcessBuilder(Programs.java(
                        "-XX:+UseSerialGC",
                        "-D" + Entry.PROPERTY + "=" + target,
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Entry.class.getName(),
                        "--instrumentation_includes=io.logboom.**",
                        "-max_total_time=" + seconds,
                        "-timeout=20",
                        "-artifact_prefix=" + corpus + "/",
                        corpus.toString()))
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean clean = jazzer.waitFor() == 0;
        String outcome =
                clean ? "no finding. " + Files.readAllLines(log, ISO_8859_1).getLast() : "a finding; see " + log;
        System.out.printf("%-10s %s%n", target, outcome);
        return clean;
    }
}
