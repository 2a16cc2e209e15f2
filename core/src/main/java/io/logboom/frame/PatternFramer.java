package io.logboom.frame;

import io.logboom.frame.PatternFraming.Role;
import io.logboom.record.Failure;

/** Cuts at, before or after the matches of a pattern. */
final class PatternFramer implements Framer {
    private final Pieces out;
    private final Search search;
    private final Role role;
    private final long maxAgeNanos;

    /** How many of the unconsumed bytes are known to start no match. */
    private int cleared;
    /** How many of the unconsumed bytes the last search saw. */
    private int searched;
    /** The byte before the unconsumed ones, or -1 at the stream's start. */
    private int previous = -1;
    /** Whether pieces of the open frame have been sent. */
    private boolean partlySent;
    /** Whether the unconsumed bytes have all been given up waiting on. */
    private boolean settled;

    private boolean aging;
    private long agingSinceNanos;

    PatternFramer(Pieces out, Search search, Role role, long maxAgeNanos) {
        this.out = out;
        this.search = search;
        this.role = role;
        this.maxAgeNanos = maxAgeNanos;
    }

    @Override
    public int cut(byte[] bytes, int start, int end) {
        settled = false;
        return end - start - searched < search.worthSearchingBytes() ? start : scan(bytes, start, end, false);
    }

    private int scan(byte[] bytes, int start, int end, boolean settle) {
        int frame = start;
        search.begin(previous);
        for (int from = start + cleared; search.find(bytes, start, from, end, settle); from = search.resume) {
            frame = cutAtMatch(bytes, frame);
            aging = false;
        }
        int rest = out.open(bytes, frame, search.resume);
        partlySent |= rest > frame;
        cleared = search.resume - start;
        searched = end - start;
        return consumed(bytes, start, rest);
    }

    /** Returns where the next frame starts. */
    private int cutAtMatch(byte[] bytes, int frame) {
        int frameEnd = role == Role.DELIMITER || role == Role.START ? search.matchStart : search.matchEnd;
        if (role == Role.KEPT_DELIMITER) {
            out.complete(bytes, frame, frameEnd, search.matchEnd - search.matchStart);
        } else if (frame < frameEnd || partlySent || isEmptyLine()) {
            out.complete(bytes, frame, frameEnd);
        }
        partlySent = false;
        return role == Role.START ? search.matchStart : search.matchEnd;
    }

    private boolean isEmptyLine() {
        return role == Role.DELIMITER && search.matchStart < search.matchEnd && !search.joinsNeighbours();
    }

    private int consumed(byte[] bytes, int start, int rest) {
        if (rest > start) {
            previous = bytes[rest - 1] & 0xFF;
            cleared = Math.max(0, cleared - (rest - start));
            searched -= rest - start;
        }
        return rest;
    }

    @Override
    public int tick(byte[] bytes, int start, int end, long lastReadNanos, long nowNanos) {
        int rest = end - start > searched ? scan(bytes, start, end, false) : start;
        if (settled || rest == end || !isOld(lastReadNanos, nowNanos)) {
            return rest;
        }
        rest = scan(bytes, rest, end, true);
        // What follows a match is younger than what came before it.
        if (isOld(lastReadNanos, nowNanos)) {
            aging = false;
            settled = true;
            if (role == Role.START || role == Role.END) {
                sendRest(bytes, rest, end);
                return consumed(bytes, rest, end);
            }
        }
        return rest;
    }

    /** A frame's age counts from the last read before the first tick that sees it, so it is never overstated. */
    private boolean isOld(long lastReadNanos, long nowNanos) {
        if (!aging) {
            aging = true;
            agingSinceNanos = lastReadNanos;
        }
        return nowNanos - agingSinceNanos >= maxAgeNanos;
    }

    @Override
    public int letGo(byte[] bytes, int start, int end) {
        int frame = scan(bytes, start, end, true);
        if (frame > start) {
            return frame;
        }
        // The last bytes may be half a match, so they go only if nothing else can.
        int rest = out.letGo(bytes, start, start + cleared);
        rest = rest > start ? rest : out.letGo(bytes, start, end);
        partlySent |= rest > start;
        return consumed(bytes, start, rest);
    }

    @Override
    public void finish(byte[] bytes, int start, int end) {
        sendRest(bytes, scan(bytes, start, end, true), end);
    }

    private void sendRest(byte[] bytes, int start, int end) {
        if (role == Role.END && !isWhiteSpace(bytes, start, end)) {
            out.fail(bytes, start, end, Failure.UNFINISHED);
        } else if (start < end || partlySent) {
            out.complete(bytes, start, end);
        }
        partlySent = false;
    }

    private static boolean isWhiteSpace(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && Character.isWhitespace(bytes[at])) {
            at++;
        }
        return at == end;
    }
}
