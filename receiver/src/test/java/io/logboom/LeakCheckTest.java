package io.logboom;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBufAllocator;
import org.junit.jupiter.api.Test;

class LeakCheckTest {
    @Test
    void aBufferThatIsNotReleasedFailsTheTest() {
        ByteBufAllocator.DEFAULT.directBuffer(16).writeByte(1);
        assertThatThrownBy(() -> new LeakCheck().afterEach(null)).hasMessageContaining("leak");
    }
}
