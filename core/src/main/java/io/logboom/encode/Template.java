package io.logboom.encode;

import io.logboom.bytes.Bytes;
import io.logboom.record.Field;
import io.logboom.record.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Text with fields in braces, such as {@code logs/{host}/{date}.log}. Immutable.
 *
 * <p>Braces around anything but a name are text, so that a template can be JSON. Two opening or two closing braces
 * around a name give that name in braces.
 */
public final class Template {
    public sealed interface Part {}

    public record Text(String text) implements Part {}

    public record FieldValue(Field field) implements Part {}

    /** What a template may name besides a record's fields. No sender can choose these. */
    public enum Context implements Part {
        INPUT,
        DATE,
        HOUR
    }

    private final String source;
    private final List<Part> parts;

    private Template(String source, List<Part> parts) {
        this.source = source;
        this.parts = List.copyOf(parts);
    }

    /** Throws an IllegalArgumentException for a name that is opened and never closed. */
    public static Template parse(String source) {
        List<Part> parts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < source.length()) {
            int close = endOfName(source, at + 1);
            if (source.startsWith("{{", at) && source.startsWith("}}", endOfName(source, at + 2))) {
                close = endOfName(source, at + 2);
                text.append(source, at + 1, close + 1);
                at = close + 2;
            } else if (source.charAt(at) != '{' || close == at + 1) {
                text.append(source.charAt(at++));
            } else if (source.startsWith("}", close)) {
                addText(parts, text);
                parts.add(partNamed(source.substring(at + 1, close)));
                at = close + 1;
            } else {
                throw new IllegalArgumentException("\"%s\" is never closed. Write %s}"
                        .formatted(source.substring(at, close), source.substring(at, close)));
            }
        }
        addText(parts, text);
        return new Template(source, parts);
    }

    private static int endOfName(String source, int start) {
        int at = start;
        while (at < source.length()
                && (Character.isLetterOrDigit(source.charAt(at)) || "_.-@".indexOf(source.charAt(at)) >= 0)) {
            at++;
        }
        return at;
    }

    private static void addText(List<Part> parts, StringBuilder text) {
        if (!text.isEmpty()) {
            parts.add(new Text(text.toString()));
            text.setLength(0);
        }
    }

    private static Part partNamed(String name) {
        return switch (name) {
            case "input" -> Context.INPUT;
            case "date" -> Context.DATE;
            case "hour" -> Context.HOUR;
            default -> new FieldValue(Field.named(name));
        };
    }

    public List<Part> parts() {
        return parts;
    }

    public List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (Part part : parts) {
            if (part instanceof FieldValue(Field field)) {
                fields.add(field);
            }
        }
        return fields;
    }

    public boolean isConstant() {
        return parts.stream().allMatch(part -> part instanceof Text);
    }

    /** Writes fields as UTF-8 text, and {@code raw} as it was received. */
    public Encoder encoder(String input) {
        return encoder(input, FieldText::new);
    }

    /** Writes each field with the encoder that {@code forField} makes for it. */
    public Encoder encoder(String input, Function<Field, Encoder> forField) {
        Encoder[] encoders = parts.stream()
                .map(part -> switch (part) {
                    case Text(String text) -> constant(text);
                    case FieldValue(Field field) -> forField.apply(field);
                    case Context.INPUT -> constant(input);
                    case Context.DATE -> partOfReceived(0, 10);
                    case Context.HOUR -> partOfReceived(11, 13);
                })
                .toArray(Encoder[]::new);
        if (encoders.length == 1) {
            return encoders[0];
        }
        return (out, record) -> {
            for (Encoder encoder : encoders) {
                encoder.append(out, record);
            }
        };
    }

    private static Encoder constant(String text) {
        Bytes bytes = Bytes.of(text);
        return (out, _) -> out.append(bytes);
    }

    private static Encoder partOfReceived(int start, int end) {
        return (out, record) -> {
            Value received = record.get(Field.RECEIVED);
            out.append(received.bytes(), received.start() + start, received.start() + end);
        };
    }

    @Override
    public String toString() {
        return source;
    }
}
