package io.logboom.listen;

import io.netty.channel.Channel;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Waits until a socket has nothing more to give.
 *
 * <p>Time alone proves nothing, since the thread may have been busy, paused or stopped. But an event loop polls its
 * sockets before it runs a newly scheduled task. So a socket is empty if several such turns in a row brought nothing
 * from it: one would not do, as a poll may report only some of the ready sockets.
 *
 * <p>Threads: confined to the channel's loop.
 */
final class Quiet implements Runnable {
    private static final int EMPTY_TURNS = 4;

    private final Channel channel;
    private final long stepMicros;
    private final BooleanSupplier wasBusy;
    private final BooleanSupplier isLate;
    private final Runnable then;
    private int emptyTurns;

    private Quiet(Channel channel, long millis, BooleanSupplier wasBusy, BooleanSupplier isLate, Runnable then) {
        this.channel = channel;
        this.stepMicros = TimeUnit.MILLISECONDS.toMicros(millis) / EMPTY_TURNS;
        this.wasBusy = wasBusy;
        this.isLate = isLate;
        this.then = then;
    }

    /**
     * Runs {@code then} once the channel has been quiet for that long, or is closed, or it is late. {@code wasBusy}
     * says whether anything came, or the channel was not being read, since it was last asked.
     */
    static void await(Channel channel, long millis, BooleanSupplier wasBusy, BooleanSupplier isLate, Runnable then) {
        new Quiet(channel, millis, wasBusy, isLate, then).checkLater();
    }

    @Override
    public void run() {
        emptyTurns = wasBusy.getAsBoolean() ? 0 : emptyTurns + 1;
        if (emptyTurns == EMPTY_TURNS || !channel.isOpen() || isLate.getAsBoolean()) {
            then.run();
        } else {
            checkLater();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void checkLater() {
        channel.eventLoop().schedule(this, stepMicros, TimeUnit.MICROSECONDS);
    }
}
