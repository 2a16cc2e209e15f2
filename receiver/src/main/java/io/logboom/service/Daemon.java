package io.logboom.service;

import io.logboom.admin.AdminServer;
import io.logboom.admin.Monitor;
import io.logboom.admin.Tail;
import io.logboom.config.Config;
import io.logboom.control.ControlServer;
import io.logboom.log.OperatorException;
import io.logboom.replay.Replay;
import io.logboom.systemd.Supervisor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The process around a {@link Service}: its lock, its signals, its control socket and its admin endpoint. */
public final class Daemon implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);

    /** Reads the config afresh. */
    @FunctionalInterface
    public interface ConfigSource {
        Config load() throws OperatorException;
    }

    private final ConfigSource source;
    private final Path dataDir;
    private final DataDir lock;
    private final Service service = new Service();
    private final Monitor monitor;
    private final AdminServer admin;
    private final Supervisor supervisor = new Supervisor(System.getenv());
    private final ControlServer control;
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> stopRequested = new CompletableFuture<>();

    /** Returns once it is listening. */
    public Daemon(ConfigSource source) throws OperatorException {
        Thread.setDefaultUncaughtExceptionHandler(Daemon::crash);
        Signals.on("TERM", () -> stopRequested.complete(null));
        Signals.on("INT", () -> stopRequested.complete(null));
        Signals.on("HUP", this::reloadOnSignal);
        this.source = source;
        Config config = source.load();
        this.dataDir = config.dataDir();
        this.lock = DataDir.lock(dataDir);
        this.monitor = new Monitor(service, dataDir);
        this.admin = new AdminServer(monitor);
        this.control = new ControlServer(dataDir, commands());
        apply(config);
        supervisor.ready(service::isAlive);
        LOG.info("Ready");
        started.complete(null);
        HeapKeeper.start();
    }

    private Map<String, ControlServer.Handler> commands() {
        Map<String, ControlServer.Handler> commands = new HashMap<>();
        commands.put("status", monitor::answerStatus);
        commands.put("tail", new Tail(service));
        commands.put("replay", new Replay(dataDir, service));
        commands.put("reload", (_, reply) -> {
            reload();
            reply.println("Reloaded.");
        });
        return commands;
    }

    /** A thread of the pipeline cannot be replaced, and a restart is better than a silent stall. */
    private static void crash(Thread thread, Throwable cause) {
        LOG.error("Internal error in the thread {}; exiting", thread.getName(), cause);
        Runtime.getRuntime().halt(70);
    }

    private synchronized void apply(Config config) throws OperatorException {
        admin.follow(config.admin(), () -> service.apply(config));
        config.notes().forEach(note -> LOG.info("{}", note));
    }

    /** One that is asked for during the start waits for it. */
    private void reload() throws OperatorException {
        started.join();
        reloadNow();
    }

    private synchronized void reloadNow() throws OperatorException {
        supervisor.reloading();
        try {
            Config config = loadWithoutCrashing();
            if (!config.dataDir().equals(dataDir)) {
                throw new OperatorException("data_dir cannot change while logboom runs. Restart it instead");
            }
            apply(config);
            monitor.reloaded(true);
            supervisor.reloaded(true);
            LOG.info("Reloaded the config");
        } catch (OperatorException e) {
            supervisor.reloaded(false);
            e.lines().forEach(line -> LOG.error("Not reloaded, and nothing has changed: {}", line));
            monitor.reloaded(false);
            throw e;
        }
    }

    /** Reading changes nothing, so a fault in it is no reason to lose the records in memory. */
    private Config loadWithoutCrashing() throws OperatorException {
        try {
            return source.load();
        } catch (RuntimeException | StackOverflowError e) {
            LOG.error("Internal error while reading the config", e);
            throw new OperatorException("cannot read the config", e, "See logboom's log");
        }
    }

    private void reloadOnSignal() {
        try {
            reload();
        } catch (OperatorException e) {
            // Logged already, and a signal has no caller to tell.
        }
    }

    /** Returns whether everything was saved. */
    public boolean serveUntilStopped() {
        stopRequested.join();
        supervisor.stopping();
        LOG.info("Stopping");
        boolean saved = service.stop();
        if (saved) {
            LOG.info("Stopped with all records saved");
        }
        return saved;
    }

    @Override
    public void close() throws IOException {
        supervisor.close();
        control.close();
        lock.close();
    }
}
