package io.logboom.encode;

/** An output's {@code format}. Immutable. */
public sealed interface Format {
    Format JSON = new Json();
    Format RAW = new Templated(Template.parse("{raw}"));

    /** Writes just the record. */
    Encoder encoder(String input);

    /** Writes the record as a line. */
    Encoder lineEncoder(String input, boolean escapesLineFeeds);

    record Json() implements Format {
        @Override
        public Encoder encoder(String input) {
            return new JsonEncoder();
        }

        @Override
        public Encoder lineEncoder(String input, boolean escapesLineFeeds) {
            return new LineEncoder(encoder(input), false);
        }
    }

    record Templated(Template template) implements Format {
        @Override
        public Encoder encoder(String input) {
            return template.encoder(input);
        }

        @Override
        public Encoder lineEncoder(String input, boolean escapesLineFeeds) {
            return new LineEncoder(encoder(input), escapesLineFeeds);
        }
    }
}
