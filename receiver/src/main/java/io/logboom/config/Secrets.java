package io.logboom.config;

import io.logboom.log.Reasons;
import io.logboom.log.SafeText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the {@code ${env:NAME}} and {@code ${file:PATH}} of one value, and keeps what they gave from being shown. */
final class Secrets {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(env|file):([^}]*)}");

    private final Path folder;
    private final Map<String, String> referenceByValue = new HashMap<>();

    Secrets(Path folder) {
        this.folder = folder;
    }

    String resolve(String text) {
        return REFERENCE.matcher(text).replaceAll(match -> {
            String value = match.group(1).equals("env") ? variable(match.group(2)) : content(match.group(2));
            if (!value.isEmpty()) {
                referenceByValue.put(value, match.group());
            }
            SafeText.hide(value, match.group());
            return Matcher.quoteReplacement(value);
        });
    }

    String hideIn(String message) {
        String hidden = message;
        for (Map.Entry<String, String> secret : referenceByValue.entrySet()) {
            hidden = hidden.replace(secret.getKey(), secret.getValue());
        }
        return hidden;
    }

    private static String variable(String name) {
        String value = System.getenv(name);
        if (value == null) {
            throw new IllegalArgumentException("the environment variable " + name + " is not set");
        }
        return value;
    }

    private String content(String name) {
        Path path = folder.resolve(name);
        try {
            // An editor's byte order mark and last line ends are no part of a password.
            return Files.readString(path).replaceAll("\\A\uFEFF|[\r\n]+\\z", "");
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + path + ": " + Reasons.of(e), e);
        }
    }
}
