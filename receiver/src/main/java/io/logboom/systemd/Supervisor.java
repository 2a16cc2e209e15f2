package io.logboom.systemd;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The service's side of sd_notify(3). Without {@code NOTIFY_SOCKET} it does nothing, and starts no thread.
 *
 * <p>Threads: any. The watchdog is fed from a thread of its own.
 */
public final class Supervisor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);

    /** So that a look or two at a bad moment do not end the service. */
    private static final int LOOKS_PER_TIMEOUT = 4;

    private final @Nullable NotifySocket socket;
    private final Duration watchdogTimeout;
    private @Nullable ScheduledExecutorService watchdog;
    private boolean stopping;

    public Supervisor(Map<String, String> environment) {
        String address = environment.getOrDefault("NOTIFY_SOCKET", "");
        socket = address.isEmpty() ? null : new NotifySocket(address);
        watchdogTimeout = socket == null ? Duration.ZERO : watchdogTimeout(environment);
    }

    /** Zero if there is no watchdog, or it is meant for a parent process. */
    private static Duration watchdogTimeout(Map<String, String> environment) {
        String self = Long.toString(ProcessHandle.current().pid());
        String micros = environment.getOrDefault("WATCHDOG_USEC", "");
        return micros.matches("\\d{1,15}")
                        && environment.getOrDefault("WATCHDOG_PID", self).equals(self)
                ? Duration.ofNanos(TimeUnit.MICROSECONDS.toNanos(Long.parseLong(micros)))
                : Duration.ZERO;
    }

    /** Reports that the inputs are listening, and from now on feeds the watchdog whenever {@code alive} holds. */
    public synchronized void ready(BooleanSupplier alive) {
        send("READY=1\nSTATUS=Receiving");
        if (watchdogTimeout.isPositive()) {
            watchdog = Executors.newSingleThreadScheduledExecutor(
                    Thread.ofPlatform().name("watchdog").daemon().factory());
            var _ = watchdog.scheduleWithFixedDelay(
                    () -> feedIf(alive), 0, watchdogTimeout.toNanos() / LOOKS_PER_TIMEOUT, TimeUnit.NANOSECONDS);
        }
    }

    private void feedIf(BooleanSupplier alive) {
        if (alive.getAsBoolean()) {
            send("WATCHDOG=1");
        } else {
            LOG.warn("A thread of the pipeline does not answer. If that lasts, systemd's watchdog restarts logboom");
        }
    }

    /** Must be followed by {@link #reloaded}, whatever the outcome. */
    public void reloading() {
        // On Linux, nanoTime is the CLOCK_MONOTONIC that systemd asks for.
        send("RELOADING=1\nSTATUS=Reloading\nMONOTONIC_USEC=" + TimeUnit.NANOSECONDS.toMicros(System.nanoTime()));
    }

    public void reloaded(boolean applied) {
        send(
                applied
                        ? "READY=1\nSTATUS=Receiving"
                        : "READY=1\nSTATUS=Receiving with the previous config: the last reload was refused");
    }

    /** The last message: from here on, systemd's stop timeout takes the watchdog's place. */
    public synchronized void stopping() {
        send("STOPPING=1\nSTATUS=Saving what has been received");
        close();
    }

    private synchronized void send(String message) {
        if (socket != null && !stopping) {
            socket.send(message);
        }
    }

    @Override
    public synchronized void close() {
        stopping = true;
        if (watchdog != null) {
            watchdog.shutdown();
        }
    }
}
