/** JMH benchmarks of single stages. Times are per record; {@code -prof gc} shows that they make no garbage. */
@NullMarked
package io.logboom.bench.micro;

import org.jspecify.annotations.NullMarked;
