package io.logboom.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.logboom.control.ControlServer;
import io.logboom.control.Reply;
import io.logboom.file.FileTarget;
import io.logboom.log.OperatorException;
import io.logboom.output.Output;
import io.logboom.route.Route;
import io.logboom.service.RunningOutput;
import io.logboom.service.Service;
import io.logboom.spool.SpooledRecord;
import io.logboom.spool.SpooledTarget;
import io.logboom.spool.Spools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The service's side of {@code replay}. Its arguments are a spool's name and an output's; either may be empty. */
public final class Replay implements ControlServer.Handler {
    private final Path dataDir;
    private final Service service;
    private final AtomicBoolean running = new AtomicBoolean();

    public Replay(Path dataDir, Service service) {
        this.dataDir = dataDir;
        this.service = service;
    }

    @Override
    public void handle(List<String> arguments, Reply reply) throws OperatorException {
        String spool = arguments.get(0);
        String name = arguments.get(1);
        Map<String, Output> outputs = new TreeMap<>();
        service.outputs().forEach((key, value) -> outputs.put(key, value.output()));
        Output letters = outputs.remove(Route.DEAD_LETTERS);
        if (letters == null) {
            throw new OperatorException("logboom is still starting. Try again");
        }
        if (!name.isEmpty() && !outputs.containsKey(name)) {
            throw OperatorException.usage(
                    "there is no output \"%s\". Use one of: %s".formatted(name, String.join(", ", outputs.keySet())));
        }
        if (running.getAndSet(true)) {
            throw new OperatorException("another replay is running. Wait for its end");
        }
        try {
            if (spool.isEmpty()) {
                new LetterReplay(outputs, name.isEmpty() ? null : name, reply).run(letters);
            } else {
                replaySpool(spool, name, requireNonNull(outputs.get(name)), reply);
            }
        } catch (IOException e) {
            throw new OperatorException("the replay has stopped", e, "Nothing is lost. Run it again for the rest");
        } finally {
            running.set(false);
        }
    }

    private void replaySpool(String spool, String name, Output output, Reply reply)
            throws IOException, OperatorException {
        Path folder = Spools.existingFolder(dataDir, spool);
        RunningOutput owner = service.outputs().get(spool);
        if (owner != null && owner.output().target() instanceof SpooledTarget) {
            throw OperatorException.usage(
                    "the spool \"%s\" still has its output, which delivers it by itself".formatted(spool));
        }
        Progress progress = new Progress(reply);
        Resender resender = new Resender(name, output);
        List<String> damage = new ArrayList<>();
        long total = Spools.summary(folder).records();
        Spools.Visitor resend = chunk -> {
            for (int i = 0; i < chunk.count(); i++) {
                SpooledRecord record = SpooledRecord.of(chunk, i);
                if (!canTake(output, record)) {
                    throw new IOException(
                            "its records name no path or topic that %s can use. Choose an output with a fixed one"
                                    .formatted(name));
                }
                resender.add(record);
            }
            progress.show(() -> "Replaying %d of %d records".formatted(resender.records(), total));
        };
        Spools.drain(folder, resend, resender::sync, damage::add);
        for (String line : damage) {
            reply.println(line);
        }
        reply.println(resender.outcome(progress));
    }

    /** An output with a path template takes the record's own path, which must lie inside its folder. */
    static boolean canTake(Output output, SpooledRecord record) {
        return !(output.target() instanceof FileTarget file)
                || file.paths().holds(new String(record.destination(), UTF_8));
    }
}
