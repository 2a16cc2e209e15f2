package io.logboom.load;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bytes.Bytes;
import io.logboom.stats.WallClock;
import io.logboom.time.Moment;
import io.logboom.time.StampWriter;
import java.util.SplittableRandom;

/** Makes one connection's RFC 5424 records, each of an exact size and with its own number. */
final class Records {
    private static final byte[] PRIORITY = "<14>1 ".getBytes(US_ASCII);
    private static final int FILLER_BYTES = 1 << 20;
    /** Words and numbers in no order, so that the text compresses about as well as a log does. */
    private static final byte[] FILLER = filler();

    private final LoadPlan plan;
    private final SplittableRandom random;
    private final StampWriter stamps = new StampWriter();
    private final Moment now = new Moment();
    private final Bytes record = new Bytes();

    Records(LoadPlan plan, int connection) {
        this.plan = plan;
        this.random = new SplittableRandom(connection);
    }

    private static byte[] filler() {
        String[] words = "accepted closed session user from port request status GET POST /api/v1/items timeout retry"
                .split(" ", -1);
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder();
        while (text.length() < FILLER_BYTES) {
            text.append(words[random.nextInt(words.length)]);
            text.append(random.nextInt(4) == 0 ? "=" + random.nextInt(65_536) + " " : " ");
        }
        return text.toString().getBytes(US_ASCII);
    }

    /** Sets the stamp of the records that follow. */
    void readClock() {
        now.setMicros(WallClock.micros());
    }

    /** Valid until the next call. */
    Bytes numbered(long number) {
        record.clear();
        record.append(PRIORITY);
        stamps.append(record, now);
        record.append((" load-" + number % plan.hosts() + " load - - - " + number + " ").getBytes(US_ASCII));
        int size = random.nextInt(plan.minBytes(), plan.maxBytes() + 1);
        while (record.length() < size) {
            int start = random.nextInt(FILLER_BYTES);
            record.append(FILLER, start, Math.min(start + size - record.length(), FILLER_BYTES));
        }
        return record;
    }
}
