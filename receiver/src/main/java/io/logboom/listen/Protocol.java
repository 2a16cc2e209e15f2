package io.logboom.listen;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a connection can open with, told by its first bytes. */
enum Protocol {
    TLS("\\x16\\x03[\\x00-\\x04]"),
    PROXY("PROXY (TCP[46] |UNKNOWN)|\\r\\n\\r\\n\\x00\\r\\nQUIT\\n"),
    RELP("\\d{1,9} open \\d{1,4} \\n?(relp_\\w{1,20}|commands)="),
    SPLUNK_COOKED("--splunk-cooked-mode-v"),
    /** Anything else. */
    TEXT(".");

    /** No opening is longer. */
    static final int OPENING_BYTES = 64;

    private final Pattern opening;

    Protocol(String opening) {
        this.opening = Pattern.compile(opening, Pattern.DOTALL);
    }

    /** Null until there are bytes enough to tell. Each character stands for one byte. */
    @SuppressWarnings("JdkObsolete") // hitEnd is meant for streams such as this.
    static @Nullable Protocol of(String first) {
        for (Protocol protocol : values()) {
            Matcher matcher = protocol.opening.matcher(first);
            if (matcher.lookingAt()) {
                return protocol;
            }
            if (matcher.hitEnd()) {
                break;
            }
        }
        return null;
    }

    /** What is wrong with this where {@code due} was expected on a port of that transport, and the mend. */
    String mendInsteadOf(Protocol due, Transport port) {
        if (due == PROXY) {
            return "it is listed in proxy_protocol.from, but sent no PROXY header. Turn that on in the balancer"
                    + " (HAProxy: send-proxy-v2), or take the address off the list";
        }
        String encrypted = port.isRelp() ? "relp+tls" : "tls";
        String plain = port.isRelp() ? "relp" : "tcp";
        return switch (this) {
            case PROXY -> "it sent a PROXY header, which is not believed. Add the address to proxy_protocol.from";
            case SPLUNK_COOKED ->
                "it speaks Splunk's cooked mode. Set sendCookedData = false in the forwarder's outputs.conf";
            case TLS ->
                "it speaks TLS to a plain port. Listen on %s://, or turn TLS off in the sender".formatted(encrypted);
            case RELP, TEXT -> {
                if (due == TLS) {
                    yield "it sent plain text to a TLS port. Turn TLS on in the sender, or listen on %s://"
                            .formatted(plain);
                }
                yield "it speaks RELP. Listen on %s://, or have the sender use plain syslog"
                        .formatted(port.isEncrypted() ? "relp+tls" : "relp");
            }
        };
    }
}
