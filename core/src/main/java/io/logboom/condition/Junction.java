package io.logboom.condition;

import java.util.List;
import java.util.function.Predicate;

/** "And" and "or" over any number of predicates. */
final class Junction {
    private Junction() {}

    /** The first part that gives {@code decisive} decides: true makes an "or", and false an "and". */
    static <T> Predicate<T> of(List<Predicate<T>> parts, boolean decisive) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        return subject -> {
            for (int i = 0; i < parts.size(); i++) {
                if (parts.get(i).test(subject) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        };
    }
}
