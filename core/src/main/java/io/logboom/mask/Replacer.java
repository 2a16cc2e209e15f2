package io.logboom.mask;

import io.logboom.bytes.Bytes;
import io.logboom.pattern.ByteMatcher;
import io.logboom.record.Value;

/** Applies one rule. Reused by one thread. */
final class Replacer {
    private final MaskRule rule;
    private final ByteMatcher matcher;

    Replacer(MaskRule rule) {
        this.rule = rule;
        this.matcher = rule.pattern().matcher();
    }

    /** If the text holds matches, points it at a copy in {@code room} without them, and returns true. */
    boolean replaceIn(Value text, Bytes room) {
        if (!matcher.test(text.bytes(), text.start(), text.end())) { // Far cheaper than finding where.
            return false;
        }
        byte[] bytes = text.bytes();
        int from = room.length();
        int copied = text.start();
        matcher.reset(bytes, copied, text.end());
        while (matcher.find()) {
            room.append(bytes, copied, matcher.start(0));
            appendReplacement(room, bytes);
            copied = matcher.end(0);
        }
        room.append(bytes, copied, text.end());
        text.setText(room.array(), from, room.length());
        return true;
    }

    /** If a match spans {@code border}, appends the text before it and its replacement. */
    boolean appendIfAcross(Bytes out, Bytes text, int border) {
        if (!matcher.test(text.array(), 0, text.length())) {
            return false;
        }
        matcher.reset(text.array(), 0, text.length());
        while (matcher.find() && matcher.start(0) < border) {
            if (matcher.end(0) > border) {
                out.append(text.array(), 0, matcher.start(0));
                appendReplacement(out, text.array());
                return true;
            }
        }
        return false;
    }

    private void appendReplacement(Bytes out, byte[] bytes) {
        for (int i = 0; i < rule.groups().size(); i++) {
            int group = rule.groups().get(i);
            out.append(rule.texts().get(i));
            if (matcher.start(group) >= 0) {
                out.append(bytes, matcher.start(group), matcher.end(group));
            }
        }
        out.append(rule.texts().getLast());
    }
}
