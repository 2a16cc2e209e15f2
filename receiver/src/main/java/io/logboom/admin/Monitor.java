package io.logboom.admin;

import io.logboom.control.Reply;
import io.logboom.service.Service;
import io.logboom.stats.InputStats;
import io.logboom.stats.WallClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the service's state for everything that shows it. Any thread may call it, and none is made to wait. */
public final class Monitor {
    static final String VERSION =
            Objects.requireNonNullElse(Monitor.class.getPackage().getImplementationVersion(), "unknown");

    private final Service service;
    private final Path dataDir;
    private final History history;
    private final Instant started = Instant.now();
    private volatile boolean lastReloadFailed;

    public Monitor(Service service, Path dataDir) {
        this.service = service;
        this.dataDir = dataDir;
        this.history = new History(History.Sample.of(service));
    }

    /** The reason stays in the log: it may quote the config, and the page has no login. */
    public void reloaded(boolean tookEffect) {
        lastReloadFailed = !tookEffect;
    }

    /** The {@code status} command. */
    public void answerStatus(List<String> arguments, Reply reply) throws IOException {
        Status status = status("");
        reply.println(arguments.contains("--json") ? status.toJson() : StatusText.of(status));
    }

    void sample() {
        history.add(History.Sample.of(service));
    }

    Service service() {
        return service;
    }

    Instant started() {
        return started;
    }

    boolean lastReloadFailed() {
        return lastReloadFailed;
    }

    /** Why it cannot take records now; empty if it can. */
    List<String> unready() {
        if (service.isStopping()) {
            return List.of("stopping");
        }
        if (service.outputs().isEmpty()) {
            return List.of("starting");
        }
        if (!service.isAlive()) {
            return List.of("a thread of the pipeline has died or hangs");
        }
        return service.outputs().values().stream()
                .filter(running -> running.output().stats().isBlocked())
                .map(running -> "output " + running.config().name() + " is blocked")
                .toList();
    }

    History.Span recent() {
        return history.upTo(History.Sample.of(service));
    }

    Senders senders(String find) {
        Map<String, InputStats> inputs = new LinkedHashMap<>();
        service.inputs().forEach(input -> inputs.put(input.config().name(), input.stats()));
        return Senders.of(inputs, find, WallClock.micros());
    }

    /** {@code find} narrows the senders. */
    Status status(String find) {
        History.Span recent = recent();
        List<OutputStatus> outputs = service.outputs().values().stream()
                .map(output -> OutputStatus.of(output, recent))
                .toList();
        return new Status(
                VERSION,
                Status.secondsSince(started),
                unready(),
                lastReloadFailed,
                recent.whole(),
                service.inputs().stream()
                        .map(input -> InputStatus.of(input, recent))
                        .toList(),
                outputs,
                IdleSpool.in(dataDir, outputs),
                senders(find),
                history.points());
    }
}
