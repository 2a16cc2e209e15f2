package io.logboom.service;

import static java.util.Objects.requireNonNull;

import io.logboom.config.Config;
import io.logboom.config.InputConfig;
import io.logboom.config.OutputConfig;
import io.logboom.lane.Lanes;
import io.logboom.lane.Plan;
import io.logboom.lane.UnfinishedBudget;
import io.logboom.listen.Sockets;
import io.logboom.listen.TlsIdentity;
import io.logboom.log.OperatorException;
import io.logboom.output.DeadLetters;
import io.logboom.output.Output;
import io.logboom.output.OutputContext;
import io.logboom.output.Refusals;
import io.logboom.output.Target;
import io.logboom.route.Route;
import io.logboom.stats.InputStats;
import io.logboom.stats.OutputStats;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The inputs and outputs of a config. Starting is a reload from nothing, and either all of a config takes effect or
 * none.
 *
 * <p>Threads: any; changes are made one at a time.
 */
public final class Service {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final Duration READ_AT_STOP = Duration.ofSeconds(5);
    private static final Duration SAVE_AT_STOP = Duration.ofSeconds(30);
    /** The other half of the cores is for the outputs and the kernel. */
    private static final int LANES_PER_INPUT = Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 8);

    private final EventLoopGroup acceptor = Sockets.loops("acceptor", 1);
    private final UnfinishedBudget unfinished = new UnfinishedBudget();
    private final DeadLetters deadLetters = new DeadLetters();
    /** Outputs that a reload has replaced, and that are still writing. */
    private final Set<Output> retiring = ConcurrentHashMap.newKeySet();

    private volatile List<RunningInput> inputs = List.of();
    private volatile Map<String, RunningOutput> outputs = Map.of();
    private volatile boolean stopping;
    /** Completes once no lane follows an earlier config. */
    private CompletableFuture<Void> settled = CompletableFuture.completedFuture(null);

    public List<RunningInput> inputs() {
        return inputs;
    }

    public Map<String, RunningOutput> outputs() {
        return outputs;
    }

    public long unfinishedBytes() {
        return unfinished.heldBytes();
    }

    /**
     * Whether every thread of the pipeline still runs. One that waits for a full disk or for Kafka does; an event loop
     * that has not answered in a while does not. Call it regularly: it never blocks.
     */
    public boolean isAlive() {
        return stopping
                || (inputs.stream().allMatch(input -> input.lanes().areResponsive())
                        && outputs.values().stream()
                                .noneMatch(running -> running.output().hasDied()));
    }

    public boolean isStopping() {
        return stopping;
    }

    /** If it throws, nothing has changed. */
    public synchronized void apply(Config config) throws OperatorException {
        if (stopping) {
            throw new OperatorException("logboom is stopping");
        }
        Map<String, RunningOutput> nextOutputs = prepareOutputs(config);
        Map<String, Output> byName = new HashMap<>();
        nextOutputs.forEach((name, running) -> byName.put(name, running.output()));
        List<RunningInput> nextInputs = bindInputs(config, byName);

        // From here on nothing can fail.
        unfinished.setLimit(config.memory().unfinished());
        deadLetters.switchTo(requireNonNull(byName.get(Route.DEAD_LETTERS)));
        switchInputs(nextInputs, byName);
        switchOutputs(nextOutputs, config.memory().ring(sharesOf(config)));
    }

    /** The dead letters are nearly always idle, so they are given a share without taking one from the others. */
    private static int sharesOf(Config config) {
        return config.outputs().size() - 1;
    }

    private Map<String, RunningOutput> prepareOutputs(Config config) throws OperatorException {
        for (RunningOutput running : outputs.values()) {
            OutputConfig next = config.outputs().get(running.config().name());
            String objection = running.output()
                    .target()
                    .objectionToReplacing(
                            next == null ? null : next.target(),
                            running.output().stats());
            if (objection != null) {
                throw new OperatorException(objection);
            }
        }
        Map<String, RunningOutput> prepared = new LinkedHashMap<>();
        for (OutputConfig next : config.outputs().values()) {
            RunningOutput running = outputs.get(next.name());
            if (running == null || !running.config().fingerprint().equals(next.fingerprint())) {
                next.target().prepare();
                OutputStats stats = running == null || isLeftBlocked(running.output(), next)
                        ? new OutputStats(next.name())
                        : running.output().stats();
                running = new RunningOutput(next, newOutput(next, stats, config));
            }
            prepared.put(next.name(), running);
        }
        return prepared;
    }

    /**
     * Whether the output is being moved away from a full disk. It goes on waiting there with what it holds, and would
     * keep the inputs paused through any stats that it shared with its successor.
     */
    private static boolean isLeftBlocked(Output output, OutputConfig successor) {
        return output.stats().isBlocked() && !shareFiles(successor.target(), output.target());
    }

    private static boolean shareFiles(Target one, Target other) {
        return one.sharesFilesWith(other) || one.lastStop().sharesFilesWith(other.lastStop());
    }

    private Output newOutput(OutputConfig output, OutputStats stats, Config config) {
        int shares = sharesOf(config);
        OutputContext context = new OutputContext(
                output.name(),
                config.memory().batches(shares),
                stats,
                new Refusals(output.name(), stats, deadLetters),
                this::isStopping);
        return new Output(output.target(), context, config.memory().ring(shares));
    }

    /** An input keeps its socket and connections for as long as its address stays, even under a new name. */
    private List<RunningInput> bindInputs(Config config, Map<String, Output> byName) throws OperatorException {
        List<RunningInput> bound = new ArrayList<>();
        List<RunningInput> unclaimed = new ArrayList<>(inputs);
        try {
            for (InputConfig next : config.inputs()) {
                InputStats stats = inputs.stream()
                        .filter(input -> input.config().name().equals(next.name()))
                        .findAny()
                        .map(RunningInput::stats)
                        .orElseGet(InputStats::new);
                Optional<RunningInput> kept = unclaimed.stream()
                        .filter(input ->
                                next.endpoint().hasSocketOf(input.config().endpoint()))
                        .findFirst();
                kept.ifPresent(unclaimed::remove);
                bound.add(
                        kept.isPresent()
                                ? new RunningInput(
                                        next,
                                        stats,
                                        kept.get().lanes(),
                                        kept.get().listener())
                                : bind(new Plan(next, stats, byName)));
            }
            return bound;
        } catch (OperatorException e) {
            closeAll(notIn(bound, inputs)).join();
            throw e;
        }
    }

    private RunningInput bind(Plan plan) throws OperatorException {
        InputConfig input = plan.input();
        Lanes lanes = new Lanes(Sockets.loops("input-" + input.name(), LANES_PER_INPUT), plan, unfinished);
        try {
            return new RunningInput(input, plan.stats(), lanes, input.endpoint().bind(lanes, acceptor));
        } catch (OperatorException e) {
            lanes.close().join();
            throw e;
        }
    }

    private void switchInputs(List<RunningInput> next, Map<String, Output> byName) {
        List<RunningInput> added = notIn(next, inputs);
        List<CompletableFuture<?>> changes = new ArrayList<>(List.of(settled, closeAll(notIn(inputs, next))));
        for (RunningInput input : next) {
            if (!added.contains(input)) {
                // Waited for, so that whatever is sent after a reload has returned follows the new config.
                input.lanes()
                        .adopt(new Plan(input.config(), input.stats(), byName))
                        .join();
            }
            input.listener().serve(input.config().endpoint());
            TlsIdentity tls = input.config().endpoint().tls();
            if (tls != null) {
                LOG.info("Input {} has the fingerprints {}", input.config().name(), tls.fingerprints());
            }
        }
        added.forEach(input -> LOG.info(
                "Input {} is listening on {}",
                input.config().name(),
                input.listener().address()));
        settled = allOf(changes.stream());
        inputs = List.copyOf(next);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void switchOutputs(Map<String, RunningOutput> next, long ringBytes) {
        for (RunningOutput running : outputs.values()) {
            if (!next.containsValue(running)) {
                Output output = running.output();
                retiring.add(output);
                settled.thenRun(output::close);
                output.closed().whenComplete((_, _) -> retiring.remove(output));
            }
        }
        for (RunningOutput running : next.values()) {
            Output output = running.output();
            if (outputs.containsValue(running)) {
                output.ring().setCapacity(ringBytes);
                output.reopen();
            } else {
                // One writer at a time keeps lines whole and in order.
                allOf(retiring.stream()
                                .filter(old -> shareFiles(output.target(), old.target()))
                                .map(Output::closed))
                        .whenComplete((_, _) -> output.start());
            }
        }
        outputs = Collections.unmodifiableMap(next);
    }

    /** Reads what senders have sent, and saves it. Returns false, having logged why, if something is left unsaved. */
    public synchronized boolean stop() {
        stopping = true;
        RunningOutput letters = requireNonNull(outputs.get(Route.DEAD_LETTERS));
        List<Output> others = outputs.values().stream()
                .filter(running -> !running.equals(letters))
                .map(RunningOutput::output)
                .toList();
        CompletableFuture<Void> othersClosed = allOf(Stream.of(settled, closeAll(inputs)))
                .thenCompose(_ ->
                        allOf(Stream.concat(others.stream(), retiring.stream()).map(Service::close)));
        // The other outputs may write dead letters until they are closed.
        CompletableFuture<Void> lettersClosed =
                othersClosed.exceptionally(_ -> null).thenCompose(_ -> close(letters.output()));
        try {
            allOf(Stream.of(othersClosed, lettersClosed))
                    .orTimeout(SAVE_AT_STOP.toSeconds(), TimeUnit.SECONDS)
                    .join();
            return true;
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                LOG.error("Stopping after {} s with {} records unsaved", SAVE_AT_STOP.toSeconds(), unsavedRecords());
            }
            return false;
        }
    }

    private long unsavedRecords() {
        return Stream.concat(outputs.values().stream().map(RunningOutput::output), retiring.stream())
                .map(Output::stats)
                .distinct()
                .mapToLong(OutputStats::unsaved)
                .sum();
    }

    private static CompletableFuture<Void> close(Output output) {
        output.close();
        return output.closed();
    }

    private static CompletableFuture<Void> closeAll(List<RunningInput> closing) {
        long deadlineNanos = System.nanoTime() + READ_AT_STOP.toNanos();
        return allOf(closing.stream().map(input -> input.close(deadlineNanos)));
    }

    private static List<RunningInput> notIn(List<RunningInput> some, List<RunningInput> others) {
        return some.stream()
                .filter(input ->
                        others.stream().noneMatch(other -> other.listener().equals(input.listener())))
                .toList();
    }

    private static CompletableFuture<Void> allOf(Stream<? extends CompletableFuture<?>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new));
    }
}
