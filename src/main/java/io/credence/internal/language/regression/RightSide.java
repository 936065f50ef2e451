package io.credence.internal.language.regression;

import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.vec;

import io.credence.data.Table;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.formula.Covariate;
import io.credence.internal.language.formula.DesignMatrix;
import io.credence.internal.language.formula.DesignMatrix.Column;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.TermList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A linear predictor, as a formula describes it. Immutable. */
public final class RightSide {
    /** A predictor that has no intercept, and the mean of its fixed effects over the fitted rows. */
    record Unanchored(Vec eta, Real mean) {}

    private final TermList fixed;
    private final List<Syntax> offsets = new ArrayList<>();
    private final List<PredictorTerm> terms = new ArrayList<>();

    public RightSide(Syntax syntax) {
        this.fixed = TermList.of(syntax);
        for (Syntax other : fixed.others()) {
            if (other instanceof Call call && call.function().equals("offset")) {
                offsets.add(call.onlyArgument());
            } else if (other instanceof Call call) {
                terms.add(Structures.of(call, fixed.intercept()));
            } else {
                terms.addAll(GroupEffects.of((Chain) other));
            }
        }
    }

    /** The sum of its offsets. */
    double[] offset(Table data) {
        double[] total = new double[data.size()];
        for (Syntax offset : offsets) {
            double[] values = Covariate.numbers(offset, data);
            Arrays.setAll(total, row -> total[row] + values[row]);
        }
        return total;
    }

    public Vec declare(Site site) {
        FixedEffects effects = FixedEffects.of(site, List.of(), DesignMatrix.of(fixed, site.data()));
        if (effects.columns().isEmpty()) {
            return withTerms(site, List.of());
        }
        Vec b = effects.coefficients(site);
        return withTerms(site, List.of(effects.matrix(site).dot(b)));
    }

    /** For a family whose own parameters take the place of the intercept. */
    Unanchored declareWithoutIntercept(Site site) {
        List<Column> columns = DesignMatrix.of(fixed.withIntercept(), site.data());
        FixedEffects effects = FixedEffects.of(site, columns.subList(0, 1), columns.subList(1, columns.size()));
        if (effects.columns().isEmpty()) {
            return new Unanchored(withTerms(site, List.of()), real(0));
        }
        Vec b = effects.coefficients(site);
        return new Unanchored(
                withTerms(site, List.of(effects.matrix(site).dot(b))),
                vec(effects.means(site)).dot(b));
    }

    private Vec withTerms(Site site, List<Vec> first) {
        List<Vec> addends = new ArrayList<>(first);
        terms.forEach(term -> addends.add(term.declare(site)));
        if (!offsets.isEmpty() || addends.isEmpty()) {
            String name = offsets.stream().map(Syntax::text).collect(Collectors.joining(" + "));
            addends.add(vec(site.named(name.isEmpty() ? "0" : name, offset(site.data()))));
        }
        return addends.stream().reduce(Vec::plus).orElseThrow();
    }
}
