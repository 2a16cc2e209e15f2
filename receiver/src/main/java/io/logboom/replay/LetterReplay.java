package io.logboom.replay;

import static java.util.Objects.requireNonNull;

import io.logboom.control.Reply;
import io.logboom.file.Archives;
import io.logboom.file.FileTarget;
import io.logboom.log.Reasons;
import io.logboom.log.SafeText;
import io.logboom.output.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One run over the dead letters. A file loses its replayed lines only once their outputs have synced them. */
final class LetterReplay {
    private final Map<String, Output> outputs;
    private final @Nullable String onlyOutput;
    private final Reply reply;
    private final Progress progress;
    private final Map<String, Resender> resenders = new TreeMap<>();
    private final Map<String, Long> withoutOutput = new TreeMap<>();
    private long others;

    LetterReplay(Map<String, Output> outputs, @Nullable String onlyOutput, Reply reply) {
        this.outputs = outputs;
        this.onlyOutput = onlyOutput;
        this.reply = reply;
        this.progress = new Progress(reply);
    }

    void run(Output letters) throws IOException {
        FileTarget target = (FileTarget) letters.target();
        try {
            // What is refused again goes to a new file, which this run does not read.
            CompletableFuture.anyOf(letters.sync().thenCompose(_ -> target.rotateNow()), letters.closed())
                    .join();
        } catch (CompletionException e) {
            throw new IOException(
                    "the dead letters' file cannot be closed: " + Reasons.of(requireNonNull(e.getCause())), e);
        }
        try (Archives.Hold _ = target.archives().hold()) {
            List<Path> files = target.archives().closedFiles();
            for (int i = 0; i < files.size(); i++) {
                replay(files.get(i), "file %d of %d".formatted(i + 1, files.size()));
            }
        }
        report();
    }

    private void replay(Path file, String place) throws IOException {
        BitSet replayed = new BitSet();
        AtomicInteger lines = new AtomicInteger();
        Lines.read(file, line -> {
            replayed.set(lines.getAndIncrement(), resend(line));
            progress.show(() -> "Replaying %s, at line %d".formatted(place, lines.get()));
        });
        if (replayed.isEmpty()) {
            return;
        }
        for (Resender resender : resenders.values()) {
            resender.sync();
        }
        if (replayed.cardinality() == lines.getAndSet(0)) {
            Archives.delete(file);
            return;
        }
        Archives.rewrite(
                file,
                out -> Lines.read(file, line -> {
                    if (!replayed.get(lines.getAndIncrement())) {
                        out.write(line);
                    }
                }));
    }

    private boolean resend(byte[] line) throws IOException {
        DeadLetter letter = DeadLetter.parse(line);
        if (letter == null || (onlyOutput != null && !onlyOutput.equals(letter.output()))) {
            others++;
            return false;
        }
        Output output = outputs.get(letter.output());
        if (output == null || !Replay.canTake(output, letter.record())) {
            withoutOutput.merge(letter.output(), 1L, Long::sum);
            return false;
        }
        resenders
                .computeIfAbsent(letter.output(), name -> new Resender(name, output))
                .add(letter.record());
        return true;
    }

    private void report() throws IOException {
        if (resenders.isEmpty()) {
            reply.println("Nothing to replay.");
        }
        for (Resender resender : resenders.values()) {
            reply.println(resender.outcome(progress));
        }
        for (Map.Entry<String, Long> left : withoutOutput.entrySet()) {
            reply.println(SafeText.of("Kept %d dead letters of %s: no output of that name can take them now."
                    .formatted(left.getValue(), left.getKey())));
        }
        if (others > 0) {
            reply.println("Kept %d other dead letters.".formatted(others));
        }
    }
}
