package io.logboom.config;

import io.logboom.encode.Template;
import io.logboom.record.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The fields that records can have at some point of their path: their own, and those that steps have set by then. */
final class KnownFields {
    private static final Set<String> RESERVED =
            Set.of("source", "peer", "received", "raw", "raw_base64", "failure", "timestamp");
    private static final List<Field> OWN = Stream.concat(
                    Field.STANDARD.stream(), Stream.of(Field.FAILURE, Field.RAW, Field.TIMESTAMP, Field.RECEIVED))
            .toList();

    private final Set<Field> written = new HashSet<>();

    void addAll(KnownFields other) {
        written.addAll(other.written);
    }

    boolean isWritten(Field field) {
        return written.contains(field);
    }

    /** A field that is read at {@code place}. */
    Field read(Setting place, String name) {
        Field field = Field.named(name);
        if (!field.isBuiltIn() && !isWritten(field)) {
            List<String> known = Stream.concat(OWN.stream(), written.stream())
                    .map(Field::name)
                    .toList();
            place.note("nothing sets the field \"%s\" before this, so it is always missing. %s"
                    .formatted(name, Values.suggest(name, known)));
        }
        return field;
    }

    void read(Setting place, Template template) {
        template.fields().forEach(field -> read(place, field.name()));
        for (Template.Part part : template.parts()) {
            String name =
                    part instanceof Template.Context context ? context.name().toLowerCase(Locale.ROOT) : null;
            if (name != null && isWritten(Field.named(name))) {
                place.note(
                        "{%s} is logboom's own value, not the field that a step sets. Rename the field to use it here"
                                .formatted(name));
            }
        }
    }

    /** A field that a step removes or renames. */
    Field removed(Setting place, String name) {
        if (RESERVED.contains(name)) {
            place.problem("\"%s\" is logboom's own field, and stays. To write less, give the output a format"
                    .formatted(name));
            return Field.named(name);
        }
        return read(place, name);
    }

    /** A field that a step sets. */
    Field written(Setting place, String name) {
        if (name.isEmpty()) {
            place.problem("a field needs a name. Give it one");
        } else if (RESERVED.contains(name)) {
            place.problem("would overwrite \"%s\", which is logboom's own field. Use another name, or a prefix%s"
                    .formatted(name, name.equals("timestamp") ? ", and then the timestamp step" : ""));
        }
        Field field = Field.named(name);
        written.add(field);
        return field;
    }
}
