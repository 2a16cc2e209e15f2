package io.logboom.pattern;

import io.logboom.pattern.Node.Anchor;
import io.logboom.pattern.Node.Atom;
import io.logboom.pattern.Node.Choice;
import io.logboom.pattern.Node.Group;
import io.logboom.pattern.Node.Lookahead;
import io.logboom.pattern.Node.Repeat;
import io.logboom.pattern.Node.Sequence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses one pattern in PCRE's syntax, and refuses by name what needs backtracking. */
final class PatternParser {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_COUNT = 1000;
    private static final Atom NEVER = new Atom("[^\\s\\S]");
    private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(,(\\d{0,9}))?}");
    private static final Pattern NAME = Pattern.compile("\\?(?:P?<|')(\\w+)[>']");
    private static final Pattern FLAGS = Pattern.compile("\\?([imsxuU]*)(?:-([imsxuU]*))?([:)])");
    private static final Pattern COMMENT = Pattern.compile("\\(\\?#[^)]*\\)|\\\\E");
    private static final Pattern FREE_SPACE = Pattern.compile("(?:\\s++|#.*+)++");
    private static final Map<String, Anchor> ANCHORS = Map.of(
            "\\A", Anchor.TEXT_START,
            "\\z", Anchor.TEXT_END,
            "\\Z", Anchor.LAST_LINE_END,
            "\\b", Anchor.WORD_BORDER,
            "\\B", Anchor.NO_WORD_BORDER);

    private record Refusal(Pattern syntax, String name, String mend) {
        Refusal(String syntax, String name, String mend) {
            this(Pattern.compile(syntax), name, mend);
        }
    }

    private static final List<Refusal> REFUSALS = List.of(
            new Refusal("\\(\\?<[=!]", "lookbehind", "Match that text too, and put the part you want in a group"),
            new Refusal("\\\\[1-9gk]|\\(\\?P=", "backreference", "Write out what it may match"),
            new Refusal("\\(\\?>", "atomic group", "Use (?:...)"),
            new Refusal("\\(\\?(?:R|[+-]?\\d|&|P>)", "recursion", "Write out what it may match"),
            new Refusal("\\(\\?\\(", "conditional", "Write both cases, with | between them"),
            new Refusal("\\(\\?\\|", "branch reset", "Use (?:...)"),
            new Refusal("\\(\\*[A-Z]", "control verb", "Remove it"),
            new Refusal("\\\\[KG]", "match reset", "Put the part you want in a group"));

    private final PatternText text;
    private final boolean overLines;
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private final List<Node> groups = new ArrayList<>();
    /** The letters of the flags that are on. */
    private String flags;

    private boolean quoting;
    private int depth;

    /** With {@code overLines}, {@code ^} and {@code $} match at every line border, and a dot takes no CR. */
    PatternParser(String pattern, boolean overLines) {
        this.text = new PatternText(pattern);
        this.overLines = overLines;
        this.flags = overLines ? "m" : "";
    }

    Node parse() {
        Node root = choice();
        if (text.skip(")")) {
            throw text.error("a ) closes nothing", "Remove it, or write \\) for the bracket itself");
        }
        return root;
    }

    Map<String, Integer> names() {
        return names;
    }

    /** The contents of the capture groups, from group 1 on. */
    List<Node> groups() {
        return groups;
    }

    private Node choice() {
        List<Node> branches = new ArrayList<>();
        do {
            List<Node> items = new ArrayList<>();
            while (skipIgnored() != PatternText.END && (quoting || !(text.sees("|") || text.sees(")")))) {
                items.add(repeated(item()));
            }
            branches.add(items.size() == 1 ? items.getFirst() : new Sequence(items));
        } while (text.skip("|"));
        return branches.size() == 1 ? branches.getFirst() : new Choice(branches);
    }

    private int skipIgnored() {
        while (true) {
            if (text.skip(quoting ? "\\E" : "\\Q")) {
                quoting = !quoting;
            } else if (quoting || (text.skip(COMMENT) == null && !(isOn('x') && text.skip(FREE_SPACE) != null))) {
                return text.peek();
            }
        }
    }

    private Node repeated(Node item) {
        skipIgnored();
        if (quoting) {
            return item;
        }
        int min = text.sees("+") ? 1 : 0;
        int max = text.sees("?") ? 1 : Repeat.UNBOUNDED;
        Matcher count = text.skip(COUNT);
        if (count != null) {
            min = Integer.parseInt(count.group(1));
            max = count.group(2) == null ? min : count.group(3).isEmpty() ? max : Integer.parseInt(count.group(3));
            if (Math.max(min, max) > MAX_COUNT || (max != Repeat.UNBOUNDED && max < min)) {
                throw text.error(count.group() + " is out of range", "Use rising counts of at most " + MAX_COUNT);
            }
        } else if (!(text.skip("*") || text.skip("+") || text.skip("?"))) {
            return item;
        }
        if (text.skip("+")) {
            throw text.error("a possessive quantifier needs backtracking, which is not supported", "Remove the last +");
        }
        return new Repeat(item, min, max, text.skip("?") != isOn('U'));
    }

    private Node item() {
        if (quoting) {
            return literal(text.next());
        }
        for (Refusal refusal : REFUSALS) {
            Matcher found = text.skip(refusal.syntax());
            if (found != null) {
                throw text.error(
                        "the %s %s needs backtracking, which is not supported".formatted(refusal.name(), found.group()),
                        refusal.mend());
            }
        }
        for (Map.Entry<String, Anchor> anchor : ANCHORS.entrySet()) {
            if (text.skip(anchor.getKey())) {
                return anchor.getValue();
            }
        }
        if (text.skip("\\R")) {
            return new Choice(List.of(new Sequence(List.of(literal('\r'), literal('\n'))), new Atom("\\v")));
        }
        String set = text.skip("\\N") ? "[^\\n]" : text.namedSet();
        if (set != null) {
            return new Atom(set);
        }
        if ("([.^$*+?".indexOf(text.peek()) < 0) {
            return literal(text.character());
        }
        int special = text.next();
        return switch (special) {
            case '(' -> group();
            case '[' -> atom(text.characterClass());
            case '.' -> new Atom(isOn('s') ? "[\\s\\S]" : overLines ? "[^\\r\\n]" : "[^\\n]");
            case '^' -> isOn('m') ? Anchor.LINE_START : Anchor.TEXT_START;
            case '$' -> isOn('m') ? Anchor.LINE_END : Anchor.LAST_LINE_END;
            default ->
                throw text.error(
                        "a %c has nothing to repeat".formatted(special),
                        "Write .%c for any text, or \\%<c for the character itself".formatted(special));
        };
    }

    private Node group() {
        String outer = flags;
        Matcher change = text.skip(FLAGS);
        if (change != null) {
            String off = change.group(2);
            flags = (flags + change.group(1)).replaceAll("[_" + (off == null ? "" : off) + "]", "");
            return change.group(3).equals(")") ? new Sequence(List.of()) : inner(outer);
        }
        if (text.skip("?=")) {
            return new Lookahead(inner(outer));
        }
        if (text.skip("?!")) {
            return negated(inner(outer));
        }
        groups.add(NEVER);
        int number = groups.size();
        Matcher name = text.skip(NAME);
        if (name != null && names.put(name.group(1), number) != null) {
            throw text.error("two groups are named " + name.group(1), "Rename one");
        }
        if (text.sees("?")) {
            throw text.error("this kind of (? group is not known", "Use (?:...), (?<name>...) or a flag such as (?i)");
        }
        groups.set(number - 1, inner(outer));
        return new Group(groups.get(number - 1), number);
    }

    private Node inner(String outerFlags) {
        if (++depth > MAX_DEPTH) {
            throw text.error("groups nest too deeply", "Use at most " + MAX_DEPTH + " levels");
        }
        Node inner = choice();
        if (!text.skip(")")) {
            throw text.error("a ( is never closed", "Add the ), or write \\( for the bracket itself");
        }
        depth--;
        flags = outerFlags;
        return inner;
    }

    private Node negated(Node inner) {
        if (inner instanceof Sequence(List<Node> items) && items.isEmpty()) {
            return NEVER;
        }
        if (inner instanceof Atom(String set) && !isOn('i')) {
            return new Lookahead(new Choice(List.of(new Atom("[^" + set + "]"), Anchor.TEXT_END)));
        }
        throw text.error(
                "a negative lookahead (?! of more than one character needs backtracking, which is not supported",
                "Say what must follow instead");
    }

    private Atom literal(int character) {
        return atom(PatternText.literal(character));
    }

    private Atom atom(String set) {
        return new Atom(isOn('i') ? "(?iu:" + set + ")" : set);
    }

    private boolean isOn(char flag) {
        return flags.indexOf(flag) >= 0;
    }
}
