package io.logboom.route;

import io.logboom.frame.Cutter;
import io.logboom.mask.Mask;
import io.logboom.record.RecordSink;
import io.logboom.step.Sequence;
import io.logboom.step.Step;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one input's records, and where they go. Immutable, and shared by its threads.
 *
 * @param steps each makes a step for one thread
 * @param onFailure the output that alone takes failed records
 */
public record Route(
        @Nullable Mask mask,
        List<Supplier<Step>> steps,
        List<Branch> branches,
        @Nullable String onFailure) {
    /** The name of the output that logboom keeps for dead letters. No config can give it to another. */
    public static final String DEAD_LETTERS = "(dead letters)";

    /** The names of all outputs that the input can feed, but for the dead letters. */
    public List<String> outputs() {
        return Stream.concat(branches.stream().map(Branch::output), Stream.ofNullable(onFailure))
                .distinct()
                .toList();
    }

    /** The cutter to use for this input's records, given the one that its charset needs. */
    public Cutter guard(Cutter betweenCharacters) {
        return mask == null ? betweenCharacters : mask.guard(betweenCharacters);
    }

    /**
     * Builds the stages for one thread.
     *
     * @param observer sees each record as the outputs will, failed ones too
     * @param outputNamed gives the sink of an output
     */
    public RecordSink connect(RecordSink observer, Function<String, RecordSink> outputNamed) {
        RecordSink router = new Router(this, observer, outputNamed);
        RecordSink stepped = steps.isEmpty() ? router : stepsBefore(router);
        return mask == null ? stepped : mask.before(stepped);
    }

    private RecordSink stepsBefore(RecordSink router) {
        Step all = Sequence.of(steps);
        return record -> {
            boolean dropped = record.failure() == null && !all.apply(record) && record.failure() == null;
            if (!dropped) {
                router.accept(record);
            }
        };
    }
}
