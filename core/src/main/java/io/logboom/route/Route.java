package io.logboom.route;

import io.logboom.frame.Cutter;
import io.logboom.record.Failure;
import io.logboom.record.RecordSink;
import java.util.List;
import java.util.function.Function;

/**
 * Where one input's records go. Immutable, and shared by its threads.
 *
 * @param outputs the names of the outputs that the input feeds
 */
public record Route(List<String> outputs) {
    /** The name of the output that logboom keeps for dead letters. No config can give it to another. */
    public static final String DEAD_LETTERS = "(dead letters)";

    /** The cutter to use for this input's records, given the one that its charset needs. */
    public Cutter guard(Cutter betweenCharacters) {
        return betweenCharacters;
    }

    /**
     * Builds the stages for one thread.
     *
     * @param observer sees each record as the outputs will, failed ones too
     * @param outputNamed gives the sink of an output
     */
    public RecordSink connect(RecordSink observer, Function<String, RecordSink> outputNamed) {
        RecordSink[] usual = outputs.stream().map(outputNamed).toArray(RecordSink[]::new);
        RecordSink deadLetters = outputNamed.apply(DEAD_LETTERS);
        return record -> {
            observer.accept(record);
            Failure failure = record.failure();
            if (failure != null && failure.isDeadLetter()) {
                deadLetters.accept(record);
                return;
            }
            for (RecordSink output : usual) {
                output.accept(record);
            }
        };
    }
}
