package io.logboom.listen;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.frame.Framer;
import io.logboom.frame.RelpFramer;
import io.logboom.lane.Feed;
import io.logboom.log.ThrottledLog;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of RELP.
 *
 * <p>Invariant: a frame is acknowledged only by a sync that began after its record had left the feed.
 * <p>Threads: confined to the lane.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class RelpSession implements Session, RelpFramer.Commands {
    private static final ThrottledLog FAILED_SYNCS = new ThrottledLog(RelpSession.class);
    private static final Pattern FIRST_VERSION = Pattern.compile("^relp_version=0$", Pattern.MULTILINE);
    /** librelp stops at 128 unacknowledged frames, so a group that waited for more would wait forever. */
    private static final int MAX_HELD_FRAMES = 120;
    /** A group can leave the feed by its timeout, with no read to tell of it. */
    private static final long HELD_CHECK_MILLIS = 50;
    /** Closing with bytes unread resets, which may destroy the last answers, so the sender gets time to close first. */
    private static final long LINGER_MILLIS = 250;
    /** How long an ending session waits for a stalled output, or for a sender that does not read. */
    private static final long END_SECONDS = 10;

    private final Connection connection;
    private final Channel channel;
    private final SyncRounds syncs;
    private final Feed feed;
    private final Acknowledgements waiting = new Acknowledgements();
    private @Nullable Future<?> endTimer;
    /** How many of the waiting frames the sync under way covers. */
    private int syncing;

    private int closeTransaction = -1;
    private boolean joined;
    private boolean checkScheduled;
    private boolean mustSendGroup;
    private boolean feedClosed;
    private boolean over;

    RelpSession(Connection connection, Channel channel, SyncRounds syncs, Function<Framer.Factory, Feed> openFeed) {
        this.connection = connection;
        this.channel = channel;
        this.syncs = syncs;
        this.feed = openFeed.apply(pieces -> new RelpFramer(pieces, this));
    }

    @Override
    public void read(ByteBuf read) {
        if (feedClosed) {
            return;
        }
        feed.read(read);
        while (mustSendGroup) {
            mustSendGroup = false;
            feed.sendOldestGroup();
            feed.read(Unpooled.EMPTY_BUFFER);
        }
        String error = feed.error();
        if (error != null) {
            connection.refuse(Refusal.BAD_FRAME, error);
        } else if (closeTransaction >= 0) {
            end();
        } else {
            advance();
        }
    }

    @Override
    public void open(int transaction, String offers) {
        String answer = "200 OK\nrelp_version=%d\nrelp_software=logboom\ncommands=syslog"
                .formatted(FIRST_VERSION.matcher(offers).find() ? 0 : 1);
        say(transaction + " rsp " + answer.length() + " " + answer + "\n");
    }

    @Override
    public boolean syslog(int transaction) {
        waiting.add(transaction);
        mustSendGroup = feed.heldFrames() >= MAX_HELD_FRAMES;
        return !mustSendGroup;
    }

    @Override
    public void close(int transaction) {
        closeTransaction = transaction;
    }

    /** The waiting frames whose records have left the feed. */
    private int sent() {
        return feedClosed ? waiting.count() : Math.max(0, waiting.count() - feed.heldFrames());
    }

    private void advance() {
        if (over || joined) {
            return;
        }
        if (sent() > syncing) {
            joined = true;
            syncs.join(this);
        } else if (feedClosed && waiting.count() == 0) {
            sayGoodbye();
        } else if (waiting.count() > syncing && !checkScheduled) {
            checkScheduled = true;
            channel.eventLoop().schedule(this::checkHeld, HELD_CHECK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void checkHeld() {
        checkScheduled = false;
        advance();
    }

    void syncBegins() {
        joined = false;
        syncing = sent();
    }

    void synced() {
        if (!over && syncing > 0) {
            channel.writeAndFlush(waiting.answer(syncing, syncs.scratch(), channel.alloc()), channel.voidPromise());
        }
        syncing = 0;
        advance();
    }

    void syncFailed() {
        if (!over) {
            over = true;
            FAILED_SYNCS.warn(() -> connection.describe()
                    + " whose records could not be synced. It is closed, so that the sender sends them again");
            connection.close();
        }
    }

    @Override
    public void end() {
        if (!feedClosed) {
            closeFeed();
            closeAfter(TimeUnit.SECONDS.toMillis(END_SECONDS));
            advance();
        }
    }

    private void sayGoodbye() {
        over = true;
        boolean asked = closeTransaction >= 0;
        say((asked ? closeTransaction + " rsp 0\n" : "") + "0 serverclose 0\n")
                .addListener(_ -> closeAfter(asked ? 0 : LINGER_MILLIS));
    }

    private ChannelFuture say(String text) {
        return channel.writeAndFlush(Unpooled.wrappedBuffer(text.getBytes(US_ASCII)));
    }

    private void closeAfter(long millis) {
        cancelEndTimer();
        if (channel.isOpen()) {
            endTimer = channel.eventLoop().schedule(connection::close, millis, TimeUnit.MILLISECONDS);
        }
    }

    private void cancelEndTimer() {
        if (endTimer != null) {
            endTimer.cancel(false);
        }
    }

    @Override
    public void closed() {
        over = true;
        cancelEndTimer();
        if (!feedClosed) {
            closeFeed();
        }
    }

    private void closeFeed() {
        feed.close();
        feedClosed = true;
    }
}
