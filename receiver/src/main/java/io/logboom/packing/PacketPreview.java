package io.logboom.packing;

import io.logboom.batch.Chunk;
import io.logboom.output.Sink;
import io.logboom.packet.Packer;
import io.logboom.packet.PacketRules;
import io.logboom.packet.Packets;
import io.netty.buffer.ByteBufAllocator;

/** Packs records for a preview, in which no time passes. */
final class PacketPreview implements Sink, Packer.Outlet {
    private final Packer packer;
    private final Sink printer;
    private final Packets packets = new Packets();

    PacketPreview(PacketRules rules, Sink printer) {
        this.packer = new Packer(rules, ByteBufAllocator.DEFAULT, this);
        this.printer = printer;
    }

    @Override
    public void write(Chunk chunk) {
        for (int i = 0; i < chunk.count(); i++) {
            packer.add(chunk, i, 0, 0);
        }
        print();
    }

    @Override
    public Packets packets() {
        print();
        return packets;
    }

    @Override
    public void refuse(Chunk chunk, int record, String reason) {
        System.err.println("logboom: a record would be a dead letter: " + reason);
    }

    private void print() {
        if (!packets.chunk().isEmpty()) {
            printer.write(packets.chunk());
            packets.clear();
        }
    }

    @Override
    public void close() {
        while (packer.completeOne()) {}
        print();
        packer.close();
    }
}
