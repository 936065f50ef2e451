package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.halfStudentT;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.data.View;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.formula.DesignMatrix.Column;
import io.credence.internal.numeric.memory.Heap;
import io.credence.model.Model;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Where the terms of one linear predictor are declared.
 *
 * @param prefixes the first goes before each name. A prior may be chosen under any of them.
 */
public record Site(Model.Builder m, Table data, Priors priors, List<String> prefixes, Extent extent) {
    /** A default's numbers have this precision, so that what is printed can be read. */
    private static final MathContext DIGITS = new MathContext(3);

    /** Tails heavy enough to give way where the data disagree. */
    private static final double SCALE_DF = 3;

    public Site(Model.Builder m, Table data, Priors priors, String part, Extent extent) {
        this(m, data, priors, List.of(part.isEmpty() ? "" : part + "."), extent);
    }

    static double rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, DIGITS).doubleValue() : value;
    }

    /** A location, to the last digit that its scale is rounded to. */
    static double roundedLike(double location, double scale) {
        int last = DIGITS.getPrecision() - 1 - (int) Math.floor(Math.log10(scale));
        return new BigDecimal(location).setScale(last, RoundingMode.HALF_EVEN).doubleValue();
    }

    /** The default for an sd of about this size or less. */
    static Distribution scalePrior(double size) {
        return halfStudentT(SCALE_DF, rounded(size));
    }

    String name(String own) {
        return priors.nameFor(prefixes.get(0) + own);
    }

    /** The user's prior for a parameter. */
    Optional<Distribution> chosen(String own) {
        return chosenFor(own, "");
    }

    private Optional<Distribution> chosenFor(String own, String subscript) {
        return priors.find(prefixes.stream()
                .map(prefix -> priors.nameFor(prefix + own) + subscript)
                .toList());
    }

    /** The user's prior for one element, or else for all. */
    Optional<Distribution> chosen(String own, String element) {
        Optional<Distribution> forAll = chosen(own);
        return chosenFor(own, "[" + element + "]").or(() -> forAll);
    }

    Real prior(String own, Distribution byDefault) {
        return m.prior(name(own), chosen(own).orElse(byDefault));
    }

    Real prior(String own, String element, Distribution byDefault) {
        return m.prior(name(own) + "[" + element + "]", chosen(own, element).orElse(byDefault));
    }

    double[] learnt(String what, String own, Supplier<double[]> statistic) {
        return data.learnt(what + " of " + name(own), fitted -> statistic.get());
    }

    /** So a saved fit serves a formula that lists the same terms in another order. */
    List<Column> inFittedOrder(String own, List<Column> columns) {
        Map<String, Column> byName = columns.stream().collect(Collectors.toMap(Column::name, Function.identity()));
        List<String> names = columns.stream().map(Column::name).toList();
        return data
                .learntTexts(
                        "the order of " + name(own) + names.stream().sorted().toList(), fitted -> names)
                .stream()
                .map(name -> Objects.requireNonNull(byName.get(name)))
                .toList();
    }

    /** Refuses a term with more columns than the heap holds for the table's rows. */
    void requireRoom(String term, long columns) {
        Heap.requireMatrix(term, data.size(), columns, "Use fewer rows or a smaller k");
    }

    /** Has the printed model call these values by this name. */
    double[] named(String name, double[] values) {
        return View.of(data).memory().named(name, values);
    }

    /** A matrix with a row for each of the table's, even if it has none. */
    Mat matrix(int columns, double[] byRows) {
        return (Mat) Nodes.exprOf(Constant.of(Shape.matrix(data.size(), columns), byRows));
    }
}
