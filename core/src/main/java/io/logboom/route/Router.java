package io.logboom.route;

import io.logboom.record.Failure;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/** Hands each record to the outputs that take it. Confined to one thread. */
final class Router implements RecordSink {
    private record Choice(Predicate<RecordView> takes, RecordSink output) {}

    private final RecordSink observer;
    private final RecordSink[] always;
    private final Choice[] choices;
    private final RecordSink[] otherwise;
    private final RecordSink rejects;
    private final boolean rejectsAllFailed;

    Router(Route route, RecordSink observer, Function<String, RecordSink> outputNamed) {
        List<RecordSink> allAlways = new ArrayList<>();
        List<Choice> allChoices = new ArrayList<>();
        List<RecordSink> allOtherwise = new ArrayList<>();
        for (Branch branch : route.branches()) {
            RecordSink output = outputNamed.apply(branch.output());
            switch (branch) {
                case Branch.Always _ -> allAlways.add(output);
                case Branch.When when ->
                    allChoices.add(new Choice(when.condition().predicate(), output));
                case Branch.Otherwise _ -> allOtherwise.add(output);
            }
        }
        this.observer = observer;
        this.always = allAlways.toArray(RecordSink[]::new);
        this.choices = allChoices.toArray(Choice[]::new);
        this.otherwise = allOtherwise.toArray(RecordSink[]::new);
        this.rejects = outputNamed.apply(Objects.requireNonNullElse(route.onFailure(), Route.DEAD_LETTERS));
        this.rejectsAllFailed = route.onFailure() != null;
    }

    @Override
    public void accept(RecordView record) {
        observer.accept(record);
        Failure failure = record.failure();
        if (failure != null && (rejectsAllFailed || failure.isDeadLetter())) {
            rejects.accept(record);
            return;
        }
        for (RecordSink output : always) {
            output.accept(record);
        }
        boolean taken = false;
        for (Choice choice : choices) {
            if (choice.takes.test(record)) {
                taken = true;
                choice.output.accept(record);
            }
        }
        if (!taken) {
            for (RecordSink output : otherwise) {
                output.accept(record);
            }
        }
    }
}
