package io.logboom.mask;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.frame.Cutter;
import io.logboom.pattern.ByteMatcher;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Keeps size cuts out of a mask's matches, since neither half would match. It cuts before the match; where the piece
 * starts with it, after it, though that passes the limit. Cuts are rare, so it keeps no state and may be shared.
 */
final class MatchGuard implements Cutter {
    private static final int MAX_MATCH = 1024;

    private final Mask mask;
    private final Cutter betweenCharacters;
    /** Whether the rules see a frame's bytes as they are. */
    private final boolean verbatim;

    MatchGuard(Mask mask, Cutter betweenCharacters) {
        this.mask = mask;
        this.betweenCharacters = betweenCharacters;
        this.verbatim =
                mask.parsing().charset().equals(UTF_8) && !mask.parsing().unescape();
    }

    /** One byte of a match may be four in the frame. */
    @Override
    public int lookahead() {
        return verbatim ? MAX_MATCH : RelayEscapes.LENGTH * MAX_MATCH;
    }

    @Override
    public int place(byte[] bytes, int start, int limit, int end) {
        int cut = betweenCharacters.place(bytes, start, limit, end) - start;
        BitSet inside = placesInMatches(bytes, start, Math.min(end, limit + lookahead()));
        int before = inside.previousClearBit(cut);
        if (before > 0) {
            return start + before;
        }
        int after = inside.nextClearBit(cut);
        return start + (after <= lookahead() ? after : cut);
    }

    /** Counted from {@code start}. */
    private BitSet placesInMatches(byte[] bytes, int start, int end) {
        Bytes text = new Bytes(end - start);
        IntUnaryOperator origin = IntUnaryOperator.identity();
        if (verbatim) {
            text.append(bytes, start, end);
        } else {
            int[] origins = decode(bytes, start, end, text);
            origin = place -> origins[place];
        }
        BitSet inside = new BitSet();
        for (MaskRule rule : mask.rules()) {
            ByteMatcher matcher = rule.pattern().matcher();
            matcher.reset(text.array(), 0, text.length());
            while (matcher.find()) {
                int first = origin.applyAsInt(matcher.start(0)) + 1;
                inside.set(first, Math.max(first, origin.applyAsInt(matcher.end(0))));
            }
        }
        return inside;
    }

    /** Writes the text that the rules will see, and returns where each of its bytes, and its end, came from. */
    private int[] decode(byte[] bytes, int start, int end, Bytes text) {
        IntStream.Builder origins = IntStream.builder();
        CharsetDecoder decoder = mask.parsing().charset().newDecoder();
        ByteBuffer source = ByteBuffer.wrap(bytes, 0, end);
        CharBuffer character = CharBuffer.allocate(2);
        for (int at = start, next; at < end; at = next) {
            int from = text.length();
            char escaped = mask.parsing().unescape() ? RelayEscapes.at(bytes, at, end) : 0;
            if (bytes[at] >= 0) {
                text.append(escaped == 0 ? (char) bytes[at] : escaped);
                next = at + (escaped == 0 ? 1 : RelayEscapes.LENGTH);
            } else {
                text.append(
                        nextCharacter(decoder, source.position(at), character).getBytes(UTF_8));
                next = Math.max(source.position(), at + 1);
            }
            for (int i = from; i < text.length(); i++) {
                origins.add(at - start);
            }
        }
        return origins.add(end - start).build().toArray();
    }

    private static String nextCharacter(CharsetDecoder decoder, ByteBuffer source, CharBuffer room) {
        CoderResult result = decoder.reset().decode(source, room.clear().limit(1), true);
        if (room.position() == 0 && result.isOverflow()) {
            result = decoder.decode(source, room.clear(), true);
        }
        if (room.position() == 0 && result.isError()) {
            source.position(source.position() + result.length());
            return "\uFFFD";
        }
        return room.flip().toString();
    }
}
