package io.credence.internal.language.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.credence.SharedFiles;
import io.credence.data.Table;
import io.credence.expr.Vec;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.formula.DesignMatrix.Column;
import io.credence.regression.Regression;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DesignMatrixTest {
    private static List<Column> design(String formula, Table data) {
        return DesignMatrix.of(TermList.of(Formula.rightSide(formula)), data);
    }

    @TestFactory
    Stream<DynamicTest> theColumnsAreThoseOfR() throws IOException {
        JsonNode file = new ObjectMapper()
                .readTree(SharedFiles.path("cases/formulas.json").toFile());
        Table table = Table.empty();
        for (Map.Entry<String, JsonNode> column : file.get("table").properties()) {
            table = table.with(
                    column.getKey(),
                    column.getValue().valueStream().map(JsonNode::asText).toArray(String[]::new));
        }
        Table data = table.with("y", IntStream.range(0, table.size()).toArray());
        return file.get("cases")
                .valueStream()
                .map(one -> dynamicTest(one.get("formula").asText(), () -> check(one, data)));
    }

    private static void check(JsonNode expected, Table data) {
        String formula = expected.get("formula").asText();
        List<String> names = expected.get("columns")
                .valueStream()
                .map(name -> name.asText().replace("(Intercept)", "Intercept"))
                .toList();
        List<Column> columns = design(formula, data);
        assertThat(columns).extracting(Column::name).isEqualTo(names);
        for (int j = 0; j < names.size(); j++) {
            int column = j;
            double[] values = expected.get("rows")
                    .valueStream()
                    .mapToDouble(row -> row.get(column).asDouble())
                    .toArray();
            assertThat(columns.get(j).values()).containsExactly(values, within(1e-10));
        }
        var model = Regression.normal("y ~ " + formula).model(data);
        Vec b = model.vec("b");
        assertThat(IntStream.range(0, b.length())
                        .mapToObj(j -> Nodes.labelsOf(b, j).get(0)))
                .isEqualTo(names);
        assertThat(model.toString().lines().filter(line -> line.contains("redundant")))
                .hasSize(names.size() - expected.get("rank").asInt());
    }

    @Test
    void arithmeticComparisonsAndDatesMakeColumns() {
        Table data = Table.empty()
                .with("x", new double[] {1, 2, 3})
                .with("day", new LocalDate[] {LocalDate.EPOCH, LocalDate.of(1970, 1, 3), LocalDate.of(1971, 1, 1)});
        List<Column> columns = design("I(-x^2/2+1) + I(x>1) + day + scale(x) + cos(pi*x) + I(2^-x)", data);
        assertThat(columns)
                .extracting(Column::name)
                .containsExactly(
                        "Intercept", "I(-x^2/2 + 1)", "I(x > 1)TRUE", "day", "scale(x)", "cos(pi * x)", "I(2^-x)");
        assertThat(columns).extracting(Column::values).containsExactly(new double[][] {
            {1, 1, 1}, {0.5, -1, -3.5}, {0, 1, 1}, {0, 2, 365}, {-1, 0, 1}, {-1, 1, -1}, {0.5, 0.25, 0.125}
        });
    }
}
