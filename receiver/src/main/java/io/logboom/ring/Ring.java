package io.logboom.ring;

import io.logboom.batch.Chunk;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jctools.queues.MpscUnboundedArrayQueue;
import org.jspecify.annotations.Nullable;

/**
 * Carries chunks from any thread to one output, in order, without locks.
 *
 * <p>It is bounded in bytes by agreement: an offer never fails, so that no record is ever half handled, and a producer
 * that then finds it {@linkplain #isFull full} stops reading. It overshoots by at most one read per producer.
 */
public final class Ring {
    /** Takes what the ring carries, in order. */
    public interface Consumer {
        /** The chunk is reused when this returns. */
        void chunk(Chunk chunk);

        /** To be completed once all chunks before it are synced. */
        void syncRequest(CompletableFuture<Void> request);
    }

    private static final int MAX_CHUNK_BYTES = 256 * 1024;
    private static final long RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final MpscUnboundedArrayQueue<Object> queue = new MpscUnboundedArrayQueue<>(1024);
    /** Last in, first out: the chunk used last is the one still in the cache. */
    private final Deque<Chunk> spare = new ConcurrentLinkedDeque<>();

    private final AtomicLong heldBytes = new AtomicLong();
    private final Queue<Thread> waitingForRoom = new ConcurrentLinkedQueue<>();
    private volatile long capacityBytes;
    private volatile @Nullable Thread waitingForWork;

    public Ring(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    public void setCapacity(long bytes) {
        capacityBytes = bytes;
    }

    public long capacityBytes() {
        return capacityBytes;
    }

    public long heldBytes() {
        return heldBytes.get();
    }

    /** How much a producer should put in one chunk. */
    public int chunkBytes() {
        return Math.clamp(capacityBytes / 8, 4096, MAX_CHUNK_BYTES);
    }

    public boolean isFull() {
        return heldBytes.get() >= capacityBytes;
    }

    public boolean isBacklogged() {
        return heldBytes.get() >= capacityBytes / 4;
    }

    /** Any thread. */
    public Chunk emptyChunk() {
        Chunk chunk = spare.pollFirst();
        return chunk == null ? new Chunk() : chunk;
    }

    /** Any thread. The chunk is no longer the caller's. */
    public void offer(Chunk chunk) {
        heldBytes.addAndGet(chunk.heldBytes());
        enqueue(chunk);
    }

    /** Any thread. */
    public void requestSync(CompletableFuture<Void> request) {
        enqueue(request);
    }

    private void enqueue(Object message) {
        // The offer claims its place with a CAS before this reads the flag, and the consumer sets the flag before it
        // looks at the places: so one of the two sees the other.
        queue.offer(message);
        LockSupport.unpark(waitingForWork);
    }

    /** Any thread. Parks until there may be room; the caller checks, and calls again. */
    public void awaitRoom() {
        waitingForRoom.add(Thread.currentThread());
        LockSupport.parkNanos(this, RECHECK_NANOS);
        waitingForRoom.remove(Thread.currentThread());
    }

    /** The consumer's thread. Returns false if the ring was dry. */
    @SuppressWarnings("unchecked") // Only chunks and sync requests are enqueued.
    public boolean takeOne(Consumer consumer) {
        Object message = queue.poll();
        if (message instanceof Chunk chunk) {
            int bytes = chunk.heldBytes();
            consumer.chunk(chunk);
            recycle(chunk, bytes);
        } else if (message != null) {
            consumer.syncRequest((CompletableFuture<Void>) message);
        }
        return message != null;
    }

    private void recycle(Chunk chunk, int bytes) {
        // One that a giant record has stretched is left to the collector.
        if (bytes <= 4 * chunkBytes()) {
            chunk.clear();
            spare.addFirst(chunk);
        }
        if (heldBytes.addAndGet(-bytes) < capacityBytes - capacityBytes / 4 && !waitingForRoom.isEmpty()) {
            waitingForRoom.forEach(LockSupport::unpark);
        }
    }

    /** The consumer's thread. Parks until something is offered, it is unparked, or the time is up. */
    public void awaitWork(long nanos) {
        waitingForWork = Thread.currentThread();
        if (queue.isEmpty()) {
            LockSupport.parkNanos(this, nanos);
        }
        waitingForWork = null;
    }
}
