package io.logboom.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Utf8;
import io.logboom.frame.Cutter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;

/** Turns frames in another charset into UTF-8. Reused by one thread. */
public final class Transcoder {
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
    private final CharBuffer chars = CharBuffer.allocate(4096);
    private final ByteBuffer encoded = ByteBuffer.allocate(3 * chars.capacity());
    private ByteBuffer source = ByteBuffer.allocate(0);

    public Transcoder(Charset charset) {
        decoder = charset.newDecoder();
    }

    /** Whether framers and the header parser, which look for ASCII bytes, can work on it. */
    public static boolean isAsciiCompatible(Charset charset) {
        byte[] ascii = new byte[128];
        for (int i = 0; i < ascii.length; i++) {
            ascii[i] = (byte) i;
        }
        return new String(ascii, charset).equals(new String(ascii, US_ASCII));
    }

    /** Cuts between the characters of a charset. Safe to share between threads. */
    public static Cutter cutterFor(Charset charset) {
        if (charset.equals(UTF_8)) {
            return (bytes, start, limit, _) -> Utf8.borderAtOrBefore(bytes, start, limit);
        }
        return (bytes, start, limit, _) -> {
            // Only decoding from the start tells a lead byte from a trailing one. It stops before a cut character.
            ByteBuffer piece = ByteBuffer.wrap(bytes, start, limit - start);
            charset.newDecoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .onUnmappableCharacter(CodingErrorAction.REPLACE)
                    .decode(piece, CharBuffer.allocate(2 * (limit - start)), false);
            return piece.position();
        };
    }

    /** Appends the text in UTF-8. Returns false if some bytes were invalid, and became U+FFFD. */
    @SuppressWarnings({"ByteBufferBackingArray", "ReferenceEquality"})
    public boolean append(Bytes out, byte[] bytes, int start, int end) {
        if (source.array() != bytes) {
            source = ByteBuffer.wrap(bytes);
        }
        source.limit(end).position(start);
        decoder.reset();
        boolean valid = true;
        CoderResult result;
        do {
            result = decoder.decode(source, chars.clear(), true);
            encoder.reset().encode(chars.flip(), encoded.clear(), true);
            out.append(encoded.array(), 0, encoded.position());
            if (result.isError()) {
                valid = false;
                Utf8.appendReplacement(out);
                source.position(source.position() + result.length());
            }
        } while (!result.isUnderflow());
        return valid;
    }
}
