/** Pictures of draws, and the HTML report. Drawing needs JFreeChart and Batik, which are optional dependencies. */
@NullMarked
package io.credence.plot;

import org.jspecify.annotations.NullMarked;
