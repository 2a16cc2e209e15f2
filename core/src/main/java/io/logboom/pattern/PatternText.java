package io.logboom.pattern;

import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cursor on a pattern in PCRE's syntax, which reads its characters and character classes. */
final class PatternText {
    static final int END = -1;

    private static final Pattern POSIX = Pattern.compile("\\[:(\\^?)(\\w+):]");
    private static final Pattern PROPERTY = Pattern.compile("\\\\([pP])(?:\\{([\\w=]+)}|(\\p{Alpha}))");
    private static final Pattern SHORTHAND = Pattern.compile("\\\\[dDwWsShHvV]");
    private static final Pattern HEX = Pattern.compile("x\\{(\\p{XDigit}{1,6})}|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})");
    private static final Pattern OCTAL = Pattern.compile("0[0-7]{0,2}");
    private static final Map<String, String> POSIX_CLASSES = Map.ofEntries(
            Map.entry("alnum", "0-9A-Za-z"),
            Map.entry("alpha", "A-Za-z"),
            Map.entry("ascii", "\\x00-\\x7F"),
            Map.entry("blank", "\\t\\x20"),
            Map.entry("cntrl", "\\x00-\\x1F\\x7F"),
            Map.entry("digit", "0-9"),
            Map.entry("graph", "!-~"),
            Map.entry("lower", "a-z"),
            Map.entry("print", "\\x20-~"),
            Map.entry("punct", "\\p{Punct}"),
            Map.entry("space", "\\s"),
            Map.entry("upper", "A-Z"),
            Map.entry("word", "\\w"),
            Map.entry("xdigit", "0-9A-Fa-f"));

    private final String text;
    private int at;

    PatternText(String text) {
        this.text = text;
    }

    int peek() {
        return at < text.length() ? text.codePointAt(at) : END;
    }

    int next() {
        int character = peek();
        at += character == END ? 0 : Character.charCount(character);
        return character;
    }

    boolean sees(String expected) {
        return text.startsWith(expected, at);
    }

    boolean skip(String expected) {
        boolean found = sees(expected);
        at += found ? expected.length() : 0;
        return found;
    }

    @Nullable
    Matcher skip(Pattern expected) {
        Matcher found = expected.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            return null;
        }
        at = found.end();
        return found;
    }

    IllegalArgumentException error(String problem, String mend) {
        return new IllegalArgumentException("%s, near character %d of the pattern. %s".formatted(problem, at, mend));
    }

    static String literal(int character) {
        return character < 128 && Character.isLetterOrDigit(character)
                ? Character.toString(character)
                : "\\x{%X}".formatted(character);
    }

    /** The character that {@link #literal} wrote as this text, or {@link #END} if it is a set. */
    static int literalOf(String set) {
        if (set.matches("\\\\x\\{\\p{XDigit}+}")) {
            return Integer.parseInt(set, "\\x{".length(), set.length() - 1, 16);
        }
        return set.length() == 1 ? set.charAt(0) : END;
    }

    /** Reads an escape that stands for a set, such as {@code \d}, if one is next. */
    @Nullable
    String namedSet() {
        Matcher shorthand = skip(SHORTHAND);
        if (shorthand != null) {
            return shorthand.group();
        }
        Matcher property = skip(PROPERTY);
        if (property == null) {
            return null;
        }
        String name = property.group(2) == null ? property.group(3) : property.group(2);
        return "\\%s{%s}".formatted(property.group(1), isScript(name) ? "Is" + name : name);
    }

    private static boolean isScript(String name) {
        return Stream.of(Character.UnicodeScript.values())
                .anyMatch(script -> script.name().equalsIgnoreCase(name));
    }

    /** Reads one character, plain or escaped. */
    int character() {
        if (!skip("\\")) {
            return next();
        }
        Matcher hex = skip(HEX);
        if (hex != null) {
            return Integer.parseInt(hex.group().replaceAll("[xu{}]", ""), 16);
        }
        Matcher octal = skip(OCTAL);
        if (octal != null) {
            return Integer.parseInt(octal.group(), 8);
        }
        int escaped = next();
        int control = "abtnfre".indexOf(escaped);
        if (control >= 0) {
            return "\007\b\t\n\f\r\033".charAt(control);
        }
        if (escaped == 'c' && peek() != END) {
            return Character.toUpperCase(next()) ^ 0x40;
        }
        if (escaped == END || (escaped < 128 && Character.isLetterOrDigit(escaped))) {
            throw error(
                    escaped == END ? "a backslash ends the pattern" : "\\%c is not a known escape".formatted(escaped),
                    "For a backslash itself, write two");
        }
        return escaped;
    }

    /** Reads what follows a class's opening bracket. */
    String characterClass() {
        StringBuilder out = new StringBuilder(skip("^") ? "[^" : "[");
        do {
            if (peek() == END) {
                throw error("a [ is never closed", "Add the ], or write \\[ for the bracket itself");
            }
            out.append(classMember());
        } while (!skip("]"));
        return out.append(']').toString();
    }

    private String classMember() {
        Matcher posix = skip(POSIX);
        if (posix != null) {
            String members = POSIX_CLASSES.get(posix.group(2));
            if (members == null) {
                throw error(
                        posix.group() + " is not a POSIX class",
                        "Use one of: " + String.join(", ", new TreeSet<>(POSIX_CLASSES.keySet())));
            }
            return posix.group(1).isEmpty() ? members : "[^" + members + "]";
        }
        String set = namedSet();
        if (set != null) {
            return set;
        }
        int first = character();
        if (sees("-]") || !skip("-")) {
            return literal(first);
        }
        set = peek() == END ? "" : namedSet();
        if (set != null) {
            return literal(first) + literal('-') + set;
        }
        int last = character();
        if (last < first) {
            throw error("a range runs backwards", "Swap its ends, or write \\- for the hyphen itself");
        }
        return literal(first) + "-" + literal(last);
    }
}
