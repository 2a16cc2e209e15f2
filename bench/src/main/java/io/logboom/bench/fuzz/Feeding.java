package io.logboom.bench.fuzz;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Utf8;
import io.logboom.config.Config;
import io.logboom.config.ConfigException;
import io.logboom.config.InputConfig;
import io.logboom.encode.JsonEncoder;
import io.logboom.frame.Framer;
import io.logboom.record.RecordSink;
import io.logboom.record.Sender;
import io.logboom.stream.ByteStream;
import io.logboom.stream.Workspace;
import io.logboom.testbed.Json;
import io.logboom.time.Zone;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Bytes through an input's stages, at a fixed time. */
final class Feeding {
    private static final long NOW_MICROS = 1_800_000_000_000_000L;

    private Feeding() {}

    static InputConfig input(String settings) throws ConfigException {
        String yaml =
                "inputs: {in: {listen: 'tcp://127.0.0.1:0', %s}}\noutputs: {out: {file: out}}".formatted(settings);
        return Config.parse(yaml, Path.of("/srv")).inputs().getFirst();
    }

    static InputConfig validInput(String settings) {
        try {
            return input(settings);
        } catch (ConfigException e) {
            throw new IllegalStateException(e);
        }
    }

    static void feed(
            InputConfig input, Framer.Factory framing, byte[] bytes, int start, int readBytes, RecordSink sink) {
        Workspace workspace = new Workspace(input.decoding());
        workspace.setTime(NOW_MICROS, 0);
        ByteStream stream = new ByteStream(
                workspace,
                framing,
                new Sender("192.0.2.1", null, Zone.UTC),
                input.route().connect(sink, _ -> _ -> {}));
        ByteBuf read = Unpooled.wrappedBuffer(bytes);
        for (int at = start; at < bytes.length && stream.error() == null; at += readBytes) {
            stream.read(read.setIndex(at, Math.min(bytes.length, at + readBytes)));
        }
        stream.close();
    }

    /** Jackson must accept each record. */
    static List<JsonNode> records(InputConfig input, Framer.Factory framing, byte[] bytes, int start, int readBytes) {
        List<JsonNode> records = new ArrayList<>();
        JsonEncoder encoder = new JsonEncoder();
        Bytes json = new Bytes();
        feed(input, framing, bytes, start, readBytes, record -> {
            json.clear();
            encoder.append(json, record);
            Target.require(Utf8.indexOfInvalid(json.array(), 0, json.length()) == json.length(), json);
            records.add(Json.MAPPER.readTree(json.array(), 0, json.length()));
        });
        return records;
    }

    static void requireSameAtAnyCut(InputConfig input, Framer.Factory framing, byte[] bytes, int start, int readBytes) {
        List<JsonNode> whole = records(input, framing, bytes, start, bytes.length);
        List<JsonNode> cut = records(input, framing, bytes, start, readBytes);
        Target.require(whole.equals(cut), readBytes, whole, cut);
    }
}
