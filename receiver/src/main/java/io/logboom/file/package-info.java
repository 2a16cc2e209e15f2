/** The file output: one writer for archives, standard output and the dead letters. */
@NullMarked
package io.logboom.file;

import org.jspecify.annotations.NullMarked;
