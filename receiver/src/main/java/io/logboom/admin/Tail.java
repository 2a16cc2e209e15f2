package io.logboom.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.control.ControlServer;
import io.logboom.control.Reply;
import io.logboom.log.OperatorException;
import io.logboom.log.SafeText;
import io.logboom.record.Field;
import io.logboom.service.RunningInput;
import io.logboom.service.Service;
import io.logboom.stats.InputStats;
import io.logboom.stats.Tap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The {@code tail} command. It runs on the command's own thread, which alone waits for a slow caller. */
public final class Tail implements ControlServer.Handler {
    private static final int MAX_CALLERS = 8;
    /** With the tap's allowance, this bounds the work that lanes do for a caller. */
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final int PERIODS_PER_NOTICE = 10;
    private static final String INPUT = "input";

    private final Service service;
    private final Semaphore places = new Semaphore(MAX_CALLERS);

    public Tail(Service service) {
        this.service = service;
    }

    @Override
    public void handle(List<String> arguments, Reply reply) throws OperatorException, IOException {
        Map<String, List<String>> values = parse(arguments);
        List<String> inputs = Objects.requireNonNullElse(values.remove(INPUT), List.of());
        List<String> known =
                service.inputs().stream().map(input -> input.config().name()).toList();
        if (!known.containsAll(inputs)) {
            throw OperatorException.usage("there is no such input. Use one of: " + String.join(", ", known));
        }
        for (String name : values.keySet()) {
            if (!Field.named(name).isBuiltIn()) {
                reply.progress("logboom: \"%s\" is no standard field, so only records to which a step adds it can match"
                        .formatted(name));
            }
        }
        if (!places.tryAcquire()) {
            throw new OperatorException(MAX_CALLERS + " tails are running already. End one of them");
        }
        Tap tap = new Tap(values);
        Set<InputStats> tapped = new HashSet<>();
        try {
            follow(tap, inputs, tapped, reply);
        } finally {
            tapped.forEach(stats -> stats.detach(tap));
            places.release();
        }
    }

    private static Map<String, List<String>> parse(List<String> arguments) throws OperatorException {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String argument : arguments) {
            int equals = argument.indexOf('=');
            if (equals < 1) {
                throw OperatorException.usage(
                        "\"%s\" is not FIELD=VALUE. Write it like host=web-1".formatted(argument));
            }
            values.computeIfAbsent(argument.substring(0, equals), _ -> new ArrayList<>())
                    .add(argument.substring(equals + 1));
        }
        return values;
    }

    /** Ends when a write finds that the caller has gone. */
    private void follow(Tap tap, List<String> inputs, Set<InputStats> tapped, Reply reply) throws IOException {
        long reported = 0;
        for (long period = 0; ; period++) {
            // Each time, since a reload may add inputs.
            for (RunningInput input : service.inputs()) {
                if ((inputs.isEmpty() || inputs.contains(input.config().name())) && tapped.add(input.stats())) {
                    input.stats().attach(tap);
                }
            }
            if (period == 0) {
                reply.progress("logboom: following new records. Ctrl-C ends it");
            }
            LockSupport.parkNanos(PERIOD_NANOS);
            StringBuilder lines = new StringBuilder();
            // JSON leaves some characters as they are that a terminal would obey.
            tap.drain().forEach(line -> lines.append(SafeText.of(line)).append('\n'));
            reply.write(lines.toString().getBytes(UTF_8));
            long skipped = tap.skipped();
            if (skipped > reported && period % PERIODS_PER_NOTICE == 0) {
                reply.progress("logboom: skipped %d records that came too fast to show. The outputs still get them"
                        .formatted(skipped - reported));
                reported = skipped;
            }
        }
    }
}
