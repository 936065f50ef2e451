package io.credence.internal.language.family;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.SharedFiles;
import io.credence.distribution.Distribution;
import io.credence.distribution.Distributions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReferenceValuesTest {
    @Test
    void everyFamilyMatchesSixtyDigitReferences() throws IOException, ReflectiveOperationException {
        List<String> rows = Files.readAllLines(SharedFiles.path("cases/distributions.csv"));
        List<String> wrong = new ArrayList<>();
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split(",");
            double expected = number(cells[4]);
            double actual = (double) Distribution.class
                    .getMethod(cells[2], double.class)
                    .invoke(family(cells[0], cells[1]), number(cells[3]));
            double tolerance =
                    cells[2].equals("quantile") ? 1e-8 * Math.abs(expected) : 1e-9 * Math.max(1, Math.abs(expected));
            if (actual != expected && !(Double.isFinite(expected) && Math.abs(actual - expected) <= tolerance)) {
                wrong.add(row + " gave " + actual);
            }
        }
        assertThat(rows).hasSizeGreaterThan(900);
        assertThat(wrong).isEmpty();
    }

    private static Distribution family(String name, String arguments) throws ReflectiveOperationException {
        Object[] values =
                Arrays.stream(arguments.split(" ")).map(Double::valueOf).toArray();
        Class<?>[] types = Collections.nCopies(values.length, double.class).toArray(new Class<?>[0]);
        return (Distribution) Distributions.class.getMethod(name, types).invoke(null, values);
    }

    private static double number(String text) {
        return Double.parseDouble(text.replace("inf", "Infinity"));
    }
}
