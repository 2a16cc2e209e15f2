/** What senders send, and the sending of it. */
@NullMarked
package io.logboom.bench.traffic;

import org.jspecify.annotations.NullMarked;
