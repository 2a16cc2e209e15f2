package io.logboom.bench.fuzz;

import io.logboom.config.InputConfig;
import io.logboom.frame.Framer;
import io.logboom.frame.RelpFramer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** No cut of a stream changes its records. The first bytes choose the settings and the size of a read. */
final class StreamChecks {
    private static final List<InputConfig> INPUTS = Stream.of(
                    "framing: auto",
                    "framing: lines, parse: none, charset: Shift_JIS, unescape: true",
                    "framing: octet",
                    "framing: {delimiter: '(\\n+)\\d'}",
                    "framing: {pattern: '^\\d\\d', location: start}",
                    "parse: none, multiline: {preset: [java, python, go, dotnet, ruby, node]}",
                    "framing: {pattern: ';$', location: end}",
                    "multiline: {start: '^\\d'}",
                    "multiline: {end: ';$', max_lines: 3}",
                    "framing: {delimiter: '\\n', keep_delimiter: true}, multiline: {grouping: '^\\s'}",
                    "multiline: {preset: [headerless]}, mask: [{matches: 'p=\\S+', with: '*'}]",
                    "line_break: {type: advanced, line_breaker: '([\\r\\n]+)', truncate: 30}")
            .flatMap(settings -> Stream.of(settings, settings + ", max_record: 64"))
            .map(Feeding::validInput)
            .toList();

    private StreamChecks() {}

    static void framers(byte[] bytes) {
        if (bytes.length > 2) {
            InputConfig input = INPUTS.get(Math.floorMod(bytes[0], INPUTS.size()));
            Feeding.requireSameAtAnyCut(input, input.decoding().framing(), bytes, 2, 1 + (bytes[1] & 15));
        }
    }

    static void relp(byte[] bytes) {
        if (bytes.length > 1) {
            List<Transcript> heard = new ArrayList<>();
            Framer.Factory framing = pieces -> {
                heard.add(new Transcript(new ArrayList<>()));
                return new RelpFramer(pieces, heard.getLast());
            };
            Feeding.requireSameAtAnyCut(INPUTS.get(1), framing, bytes, 1, 1 + (bytes[0] & 15));
            Target.require(heard.getFirst().equals(heard.getLast()), heard);
        }
    }

    private record Transcript(List<String> lines) implements RelpFramer.Commands {
        @Override
        public void open(int transaction, String offers) {
            lines.add(transaction + " open " + offers);
        }

        @Override
        public boolean syslog(int transaction) {
            return lines.add(transaction + " syslog");
        }

        @Override
        public void close(int transaction) {
            lines.add(transaction + " close");
        }
    }
}
