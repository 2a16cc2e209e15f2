package io.logboom.pattern;

import io.logboom.pattern.Node.Anchor;
import io.logboom.pattern.Node.Atom;
import io.logboom.pattern.Node.Choice;
import io.logboom.pattern.Node.Group;
import io.logboom.pattern.Node.Lookahead;
import io.logboom.pattern.Node.Repeat;
import io.logboom.pattern.Node.Sequence;
import java.util.ArrayList;
import java.util.List;

/**
 * A parsed pattern in the engine's syntax.
 *
 * <p>The engine has no lookahead. One that ends the pattern is matched like any text, in a hidden group, and the match
 * is then cut back to where that group starts.
 */
final class Translation {
    private final StringBuilder text = new StringBuilder();
    private final List<Integer> engineGroups = new ArrayList<>(List.of(0));
    private final List<Integer> hiddenGroups = new ArrayList<>();
    private int groupCount;
    private boolean looksBack;
    private boolean looksAhead;

    Translation(Node root) {
        write(root, true);
    }

    String text() {
        return text.toString();
    }

    /** The engine's number for each of the pattern's groups, from 0. */
    int[] engineGroups() {
        return engineGroups.stream().mapToInt(Integer::intValue).toArray();
    }

    int[] hiddenGroups() {
        return hiddenGroups.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Whether a match may depend on the character before it. */
    boolean looksBack() {
        return looksBack;
    }

    /** Whether a match may depend on where the text ends. */
    boolean looksAhead() {
        return looksAhead;
    }

    private void write(Node node, boolean last) {
        switch (node) {
            case Atom(String set) -> text.append(set);
            case Anchor anchor -> write(anchor, last);
            case Sequence(List<Node> items) -> {
                for (int i = 0; i < items.size(); i++) {
                    write(items.get(i), last && i == items.size() - 1);
                }
            }
            case Choice(List<Node> branches) -> {
                for (int i = 0; i < branches.size(); i++) {
                    text.append(i == 0 ? "(?:" : "|");
                    write(branches.get(i), last);
                }
                text.append(')');
            }
            case Repeat(Node item, int min, int max, boolean lazy) -> {
                enclose("(?:", item, last && max == 1);
                text.append("{%s,%s}%s".formatted(min, max == Repeat.UNBOUNDED ? "" : max, lazy ? "?" : ""));
            }
            case Group group -> {
                engineGroups.add(++groupCount);
                enclose("(", group.inner(), last);
            }
            case Lookahead(Node inner) -> {
                if (!last) {
                    throw new IllegalArgumentException("a lookahead needs backtracking, which is not supported, unless"
                            + " it ends the pattern. Move it to the end, or match that text too");
                }
                hiddenGroups.add(++groupCount);
                enclose("(", inner, true);
            }
        }
    }

    private void enclose(String opening, Node inner, boolean last) {
        text.append(opening);
        write(inner, last);
        text.append(')');
    }

    private void write(Anchor anchor, boolean last) {
        boolean endsLine = anchor == Anchor.LINE_END || anchor == Anchor.LAST_LINE_END;
        looksBack |= !endsLine && anchor != Anchor.TEXT_END;
        looksAhead |= anchor != Anchor.TEXT_START && anchor != Anchor.LINE_START;
        if (endsLine) {
            // The engine's lines end at LF alone.
            Node carriageReturn = new Repeat(new Atom("\\r"), 0, 1, false);
            write(last ? new Lookahead(carriageReturn) : carriageReturn, last);
        }
        text.append(
                switch (anchor) {
                    case TEXT_START -> "\\A";
                    case LINE_START -> "(?m:^)";
                    case TEXT_END -> "\\z";
                    case LAST_LINE_END -> "$";
                    case LINE_END -> "(?m:$)";
                    case WORD_BORDER -> "\\b";
                    case NO_WORD_BORDER -> "\\B";
                });
    }
}
