package io.logboom.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import io.logboom.config.ConfigException;
import io.logboom.config.InputConfig;
import io.logboom.encode.DestinationEncoder;
import io.logboom.encode.Encoder;
import io.logboom.encode.Format;
import io.logboom.encode.NameLimit;
import io.logboom.encode.SafeName;
import io.logboom.encode.Template;
import io.logboom.testbed.Json;
import java.util.List;

/** What an operator writes is refused with a message, or works. */
final class SettingChecks {
    private static final byte[] EVENTS =
            "[2024-03-18 08:15:42] a b x\r\n\n  12 größe\n2024-03-18T08:15:43Z a line that is longer than most\nb"
                    .getBytes(UTF_8);
    private static final InputConfig SYSLOG = Feeding.validInput("parse: syslog");

    private SettingChecks() {}

    static void props(byte[] bytes) {
        InputConfig input;
        try {
            String text = Json.MAPPER.writeValueAsString(new String(bytes, UTF_8).replace("${", "{"));
            input = Feeding.input("line_break: {type: config, props_conf: %s}".formatted(text));
        } catch (ConfigException e) {
            return;
        }
        Feeding.requireSameAtAnyCut(input, input.decoding().framing(), EVENTS, 0, 3);
    }

    /** The first line is a template, the rest records. No record adds a line, or a folder to a path. */
    static void templates(byte[] bytes) {
        int end = Scan.indexOf(bytes, 0, bytes.length, '\n');
        String source = new String(bytes, 0, end, UTF_8);
        Template template;
        try {
            template = Template.parse(source);
        } catch (IllegalArgumentException e) {
            return;
        }
        Encoder line = new Format.Templated(template).lineEncoder("in", true);
        Encoder path = new DestinationEncoder(template, "in", SafeName.Alphabet.FILE, new NameLimit(4));
        Feeding.feed(SYSLOG, SYSLOG.decoding().framing(), bytes, end, bytes.length, record -> {
            Bytes text = new Bytes();
            line.append(text, record);
            Target.require(text.toString().indexOf('\n') == text.toString().length() - 1, text);
            text.clear();
            path.append(text, record);
            Target.require(text.toString().split("/", -1).length == source.split("/", -1).length, text);
            Target.require(!List.of(text.toString().split("/", -1)).contains("..") || source.contains("."), text);
        });
    }
}
