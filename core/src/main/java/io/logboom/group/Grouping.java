package io.logboom.group;

import java.time.Duration;
import java.util.function.Supplier;

/**
 * How an input joins lines. Immutable.
 *
 * @param rule makes the rule of one thread
 * @param maxSize in bytes of the message, as it was sent
 */
public record Grouping(
        Supplier<Rule> rule, Streams streams, int maxLines, Duration maxAge, int maxSize, String joiner) {
    /** Which lines of a connection are kept apart. */
    public enum Streams {
        /** Those that differ in host, app or procid. */
        BY_HEADER,
        /** The same, but only a line with a priority has a header. */
        BY_HEADER_WITH_PRIORITY,
        /** None; and only a line with a priority has a header. */
        ONE
    }
}
