package io.logboom.route;

import io.logboom.condition.Condition;

/** An output, and which of an input's records it takes. */
public sealed interface Branch {
    String output();

    record Always(String output) implements Branch {}

    record When(String output, Condition condition) implements Branch {}

    /** Takes what no {@link When} took. */
    record Otherwise(String output) implements Branch {}
}
