package io.logboom.pattern;

import java.util.List;

/** A parsed pattern. Texts are in the engine's syntax. */
sealed interface Node {
    /** One character out of a set. */
    record Atom(String text) implements Node {}

    /** Matches no character, but only at certain places. */
    enum Anchor implements Node {
        TEXT_START,
        LINE_START,
        TEXT_END,
        LAST_LINE_END,
        LINE_END,
        WORD_BORDER,
        NO_WORD_BORDER
    }

    record Sequence(List<Node> items) implements Node {}

    record Choice(List<Node> branches) implements Node {}

    record Repeat(Node item, int min, int max, boolean lazy) implements Node {
        static final int UNBOUNDED = -1;
    }

    /** A capture group, numbered from 1. */
    record Group(Node inner, int number) implements Node {}

    record Lookahead(Node inner) implements Node {}

    /** Whether it can succeed without taking a character. */
    static boolean canBeEmpty(Node node) {
        return switch (node) {
            case Atom _ -> false;
            case Anchor _, Lookahead _ -> true;
            case Sequence(List<Node> items) -> items.stream().allMatch(Node::canBeEmpty);
            case Choice(List<Node> branches) -> branches.stream().anyMatch(Node::canBeEmpty);
            case Repeat repeat -> repeat.min() == 0 || canBeEmpty(repeat.item());
            case Group group -> canBeEmpty(group.inner());
        };
    }
}
