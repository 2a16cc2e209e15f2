package io.logboom.log;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes text fit to be shown: without the config's secrets, and with nothing that a terminal would obey. */
public final class SafeText {
    /** Shorter values, such as a port, would be found in every other line. */
    private static final int MIN_SECRET_LENGTH = 6;

    private static final Map<String, String> SECRETS = new ConcurrentHashMap<>();

    private SafeText() {}

    /** From now on {@code value} is shown as {@code reference}. */
    public static void hide(String value, String reference) {
        if (value.length() >= MIN_SECRET_LENGTH) {
            SECRETS.put(value, reference);
        }
    }

    /** The result is one line. */
    public static String of(String text) {
        String hidden = text;
        for (Map.Entry<String, String> secret : SECRETS.entrySet()) {
            hidden = hidden.replace(secret.getKey(), secret.getValue());
        }
        StringBuilder safe = new StringBuilder(hidden.length());
        hidden.codePoints().forEach(c -> {
            switch (Character.getType(c)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    safe.append("\\u%04x".formatted(c));
                default -> safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }
}
