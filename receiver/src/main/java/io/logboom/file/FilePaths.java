package io.logboom.file;

import io.logboom.encode.Template;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An output's {@code file}.
 *
 * @param root the deepest folder that holds all its files
 * @param relative the rest of the path
 */
public record FilePaths(Path root, Template relative) {
    private static final FilePaths STANDARD_OUTPUT = new FilePaths(Path.of("/dev"), Template.parse("stdout"));

    /** {@code resolve} makes a folder absolute. */
    public static FilePaths parse(String text, Function<String, Path> resolve) {
        if (text.equals("-")) {
            return STANDARD_OUTPUT;
        }
        int brace = text.indexOf('{');
        int rootEnd = text.lastIndexOf('/', brace < 0 ? text.length() : brace) + 1;
        String relative = text.substring(rootEnd);
        for (String segment : relative.split("/", -1)) {
            if (List.of("", ".", "..").contains(segment) || segment.contains("\0")) {
                throw new IllegalArgumentException(
                        "\"%s\" must end in a file's name, with no \"..\" after a field. Write it like logs/{host}.log"
                                .formatted(text));
            }
        }
        return new FilePaths(resolve.apply(text.substring(0, rootEnd)), Template.parse(relative));
    }

    public boolean isStandardOutput() {
        return root.equals(STANDARD_OUTPUT.root) && relative.toString().equals(STANDARD_OUTPUT.relative.toString());
    }

    /** Whether a record that was encoded for some output, with this path, can be written here. */
    public boolean holds(String path) {
        return relative.isConstant()
                || Stream.of(path.split("/", -1))
                        .noneMatch(part -> part.isEmpty() || part.equals("..") || part.contains("\0"));
    }

    public boolean isDated() {
        return relative.parts().contains(Template.Context.DATE);
    }

    /** How many names lie between the root and a file, its own included. */
    int depth() {
        return relative.toString().split("/", -1).length;
    }

    /** The one file of a constant path. */
    Path onlyFile() {
        return root.resolve(((Template.Text) relative.parts().getFirst()).text());
    }

    /** The paths that records of this input can take, or with null those of any input. */
    public PathPattern pattern(@Nullable String input) {
        StringBuilder glob = new StringBuilder(root.toString().replaceFirst("/$", "")).append('/');
        String digit = String.valueOf(PathPattern.DIGIT);
        for (Template.Part part : relative.parts()) {
            glob.append(
                    switch (part) {
                        case Template.Text(String text) -> text;
                        case Template.FieldValue _ -> PathPattern.VALUE;
                        case Template.Context.INPUT -> input == null ? PathPattern.VALUE : input;
                        case Template.Context.DATE -> "####-##-##".replace("#", digit);
                        case Template.Context.HOUR -> digit.repeat(2);
                    });
        }
        return new PathPattern(glob.toString());
    }

    @Override
    public String toString() {
        return isStandardOutput() ? "standard output" : root + "/" + relative;
    }
}
