package io.logboom.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.cli.Previews;
import io.logboom.config.InputConfig;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.time.Zone;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

/** One connection with an input's settings, on a clock that the test moves. */
final class Rig {
    /** {@code failure} is "-" where there is none. */
    record Sent(String host, String message, String failure, String raw, String timestamp) {
        String text() {
            return failure.equals("-") ? message : failure + ":" + message;
        }
    }

    static final Sender SENDER = new Sender("127.0.0.1", null, Zone.UTC);
    /** 2026-06-01T00:00:00Z. */
    private static final long EPOCH_MICROS = 1_780_272_000_000_000L;

    final ByteStream stream;
    final List<Sent> sent = new ArrayList<>();
    private final Workspace workspace;
    private long millis;

    Rig(String settings) {
        this(input(settings));
    }

    Rig(InputConfig input) {
        workspace = new Workspace(input.decoding());
        workspace.setTime(EPOCH_MICROS, 0);
        stream = new ByteStream(workspace, SENDER, input.route().connect(this::keep, _ -> _ -> {}));
    }

    static InputConfig input(String settings) {
        return Previews.config(settings, "").inputs().getFirst();
    }

    private void keep(RecordView record) {
        sent.add(new Sent(
                record.get(Field.HOST).toString(),
                record.get(Field.MESSAGE).toString(),
                record.get(Field.FAILURE).toString(),
                record.get(Field.RAW).toString(),
                record.get(Field.TIMESTAMP).toString()));
    }

    Rig read(String wire) {
        return read(wire.getBytes(UTF_8), () -> 1 << 17);
    }

    Rig read(byte[] wire, IntSupplier readBytes) {
        ByteBuf read = Unpooled.wrappedBuffer(wire);
        int at = 0;
        while (at < wire.length) {
            int end = Math.min(wire.length, at + readBytes.getAsInt());
            stream.read(read.setIndex(at, end));
            at = end;
        }
        return this;
    }

    Rig pass(int waitMillis) {
        for (long until = millis + waitMillis; millis < until; ) {
            millis += 100;
            workspace.setTime(EPOCH_MICROS + 1000 * millis, 1_000_000 * millis);
            stream.tick();
        }
        return this;
    }

    Rig close() {
        stream.close();
        return this;
    }

    List<String> texts() {
        return sent.stream().map(Sent::text).toList();
    }

    static String header(String host) {
        return "<14>1 - " + host + " app 7 - - ";
    }
}
