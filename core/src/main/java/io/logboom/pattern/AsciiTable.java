package io.logboom.pattern;

import io.logboom.pattern.Node.Anchor;
import io.logboom.pattern.Node.Atom;
import io.logboom.pattern.Node.Choice;
import io.logboom.pattern.Node.Group;
import io.logboom.pattern.Node.Lookahead;
import io.logboom.pattern.Node.Repeat;
import io.logboom.pattern.Node.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.safere.Pattern;

/**
 * Answers whether a pattern matches with one table look-up a byte, and no allocation. Where it meets a byte beyond
 * ASCII, an anchor within the text, or the limit of its size, it leaves the answer to the engine.
 *
 * <p>It is made only for patterns that are tied to the start somewhere: for the others, the engine's own search for a
 * literal is faster. Immutable.
 */
final class AsciiTable {
    static final int NO = -1;
    static final int YES = -2;
    static final int ASK_ENGINE = -3;

    private static final int ASCII = 128;
    private static final int MAX_ROWS = 255;
    private static final int MAX_STEPS = 1000;

    /** For each row and byte, the place of the next row, or an answer. */
    private final short[] table;

    /** For each row, the answer if the text ends there. */
    private final int[] atEnd;

    private final int first;

    private AsciiTable(short[] table, int[] atEnd, int first) {
        this.table = table;
        this.atEnd = atEnd;
        this.first = first;
    }

    static @Nullable AsciiTable of(Node root) {
        Builder builder = new Builder(root);
        return builder.tiedToStart ? builder.build() : null;
    }

    int test(byte[] bytes, int start, int end) {
        int row = first;
        for (int at = start; at < end && row >= 0; at++) {
            if (bytes[at] < 0) {
                return ASK_ENGINE;
            }
            row = table[row + bytes[at]];
        }
        return row >= 0 ? atEnd[row / ASCII] : row;
    }

    /** Turns the pattern into steps, and then makes a row of each set of steps that can be due at once. */
    private static final class Builder {
        private static final int MATCHED = 0;
        private static final int UNKNOWN = 1;

        /** Takes one of {@code characters}; or with none, forks without taking any. */
        private record Step(@Nullable Atom characters, List<Integer> next, Where where) {}

        private enum Where {
            ANYWHERE,
            AT_START,
            /** Or before a line feed, which is left to the engine. */
            AT_END
        }

        private final List<Step> steps = new ArrayList<>();
        private final Map<Atom, BitSet> members = new HashMap<>();
        private final List<BitSet> rows = new ArrayList<>();
        private final Map<BitSet, Integer> places = new HashMap<>();
        private final int entry;
        private boolean tiedToStart;

        Builder(Node root) {
            fork(List.of()); // MATCHED
            fork(List.of()); // UNKNOWN
            entry = before(root, MATCHED);
        }

        private int add(Step step) {
            steps.add(step);
            return steps.size() - 1;
        }

        private int fork(List<Integer> next) {
            return add(new Step(null, next, Where.ANYWHERE));
        }

        /** Adds the steps that match a node and go on to {@code next}. Returns the first. */
        private int before(Node node, int next) {
            if (steps.size() > MAX_STEPS) {
                return UNKNOWN;
            }
            return switch (node) {
                case Atom atom -> add(new Step(atom, List.of(next), Where.ANYWHERE));
                case Anchor anchor -> {
                    tiedToStart |= anchor == Anchor.TEXT_START;
                    yield switch (anchor) {
                        case TEXT_START -> add(new Step(null, List.of(next), Where.AT_START));
                        case TEXT_END, LAST_LINE_END, LINE_END -> add(new Step(null, List.of(next), Where.AT_END));
                        case LINE_START, WORD_BORDER, NO_WORD_BORDER -> UNKNOWN;
                    };
                }
                case Sequence(List<Node> items) -> {
                    int step = next;
                    for (Node item : items.reversed()) {
                        step = before(item, step);
                    }
                    yield step;
                }
                case Choice(List<Node> branches) ->
                    fork(branches.stream().map(branch -> before(branch, next)).toList());
                case Repeat repeat -> before(repeat, next);
                case Group group -> before(group.inner(), next);
                case Lookahead(Node inner) -> before(inner, next); // It ends the pattern.
            };
        }

        private int before(Repeat repeat, int next) {
            int step = next;
            if (repeat.max() == Repeat.UNBOUNDED) {
                List<Integer> ways = new ArrayList<>(List.of(next));
                step = fork(ways);
                ways.add(before(repeat.item(), step));
            }
            for (int i = repeat.min(); i < repeat.max(); i++) {
                step = fork(List.of(next, before(repeat.item(), step)));
            }
            for (int i = 0; i < repeat.min(); i++) {
                step = before(repeat.item(), step);
            }
            return step;
        }

        AsciiTable build() {
            int first = placeOf(new ArrayDeque<>(List.of(entry)), true);
            short[] table = new short[MAX_ROWS * ASCII];
            for (int row = 0; row < rows.size(); row++) {
                int[] due = rows.get(row).stream().toArray();
                Map<List<Integer>, Integer> known = new HashMap<>();
                for (int character = 0; character < ASCII; character++) {
                    // A match may begin at any place.
                    List<Integer> reached = new ArrayList<>(List.of(entry));
                    for (int index : due) {
                        Step step = steps.get(index);
                        if (step.characters() != null
                                && membersOf(step.characters()).get(character)) {
                            reached.addAll(step.next());
                        } else if (step.where() == Where.AT_END && (character == '\n' || character == '\r')) {
                            reached.add(UNKNOWN);
                        }
                    }
                    table[row * ASCII + character] = known.computeIfAbsent(
                                    reached, next -> placeOf(new ArrayDeque<>(next), false))
                            .shortValue();
                }
            }
            int[] atEnd = rows.stream().mapToInt(this::answerAtEnd).toArray();
            return new AsciiTable(Arrays.copyOf(table, rows.size() * ASCII), atEnd, first);
        }

        private int answerAtEnd(BitSet due) {
            Deque<Integer> reached = new ArrayDeque<>(due.stream().boxed().toList());
            BitSet seen = new BitSet();
            while (!reached.isEmpty()) {
                int index = reached.pop();
                Step step = steps.get(index);
                if (step.characters() == null && !seen.get(index)) {
                    seen.set(index);
                    // An empty text's end is its start too.
                    reached.addAll(step.where() == Where.AT_START ? List.of(UNKNOWN) : step.next());
                }
            }
            return seen.get(MATCHED) ? YES : seen.get(UNKNOWN) ? ASK_ENGINE : NO;
        }

        private int placeOf(Deque<Integer> reached, boolean atStart) {
            BitSet seen = new BitSet();
            BitSet due = new BitSet();
            while (!reached.isEmpty()) {
                int index = reached.pop();
                Step step = steps.get(index);
                if (step.characters() != null || step.where() == Where.AT_END) {
                    due.set(index);
                } else if (!seen.get(index) && (atStart || step.where() != Where.AT_START)) {
                    seen.set(index);
                    reached.addAll(step.next());
                }
            }
            if (seen.get(MATCHED) || seen.get(UNKNOWN)) {
                return seen.get(MATCHED) ? YES : ASK_ENGINE;
            }
            if (due.isEmpty()) {
                return NO;
            }
            if (!places.containsKey(due) && rows.size() < MAX_ROWS) {
                places.put(due, rows.size() * ASCII);
                rows.add(due);
            }
            return places.getOrDefault(due, ASK_ENGINE);
        }

        /** The engine says what a set holds, so the two cannot differ. */
        private BitSet membersOf(Atom atom) {
            return members.computeIfAbsent(atom, _ -> {
                Pattern set = BytePattern.engineFor(atom.text());
                BitSet found = new BitSet();
                for (int character = 0; character < ASCII; character++) {
                    found.set(
                            character,
                            set.matcher(Character.toString(character)).matches());
                }
                return found;
            });
        }
    }
}
