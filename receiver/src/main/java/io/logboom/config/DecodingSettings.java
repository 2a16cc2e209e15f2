package io.logboom.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.frame.AutoFramer;
import io.logboom.frame.Framer;
import io.logboom.frame.LineFramer;
import io.logboom.frame.OctetFramer;
import io.logboom.parse.FrameParser;
import io.logboom.parse.Transcoder;
import io.logboom.stream.Decoding;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads how an input turns bytes into records. */
final class DecodingSettings {
    private static final Map<String, Framer.Factory> FRAMINGS =
            Map.of("auto", AutoFramer::new, "lines", LineFramer::new, "octet", OctetFramer::new);

    private DecodingSettings() {}

    static Decoding read(Setting input) {
        boolean syslog = input.get("parse").choice(true, Map.of("syslog", true, "none", false));
        Charset charset = input.get("charset").value(UTF_8, DecodingSettings::charset);
        return new Decoding(
                input.get("framing").choice(syslog ? AutoFramer::new : LineFramer::new, FRAMINGS),
                (int) input.get("max_record").size(Decoding.DEFAULT_MAX_RECORD, 16, 128 * Values.MIB),
                Transcoder.cutterFor(charset),
                new FrameParser.Settings(syslog, charset, input.get("unescape").flag(false)));
    }

    static String fingerprint(Setting input) {
        return Stream.of("parse", "charset", "framing", "max_record", "unescape", "timezone")
                .map(key -> input.get(key).fingerprint())
                .collect(Collectors.joining("\n"));
    }

    private static Charset charset(String name) {
        Charset charset = Charset.forName(name.strip(), null);
        if (charset == null) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a known charset. Use one such as UTF-8, ISO-8859-1 or Shift_JIS".formatted(name));
        }
        if (!Transcoder.isAsciiCompatible(charset)) {
            throw new IllegalArgumentException(
                    name + " is not ASCII-compatible, so its frames cannot be found. Have the sender use UTF-8");
        }
        return charset;
    }
}
