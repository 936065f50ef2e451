package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.internal.constraint.Composition;
import io.credence.internal.constraint.Constraint;
import io.credence.internal.constraint.Simplex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A whole vector from one of several parts. */
record VectorMixture(Weights weights, Parts parts) implements RowFamily, Composite {
    static VectorMixture of(Expr weights, VectorDistribution... parts) {
        return new VectorMixture(Weights.of(weights, parts.length), Parts.ofOneKind("mixture", parts));
    }

    @Override
    public List<Argument> arguments() {
        List<Argument> arguments = new ArrayList<>(List.of(weights.argument()));
        parts.laws().forEach(law -> arguments.addAll(law.family().arguments()));
        return arguments;
    }

    @Override
    public Support support() {
        List<Constraint> sets = parts.laws().stream().map(Law::constraint).toList();
        if (sets.stream().noneMatch(set -> set instanceof Simplex || set instanceof Composition)) {
            return parts.envelope();
        }
        if (sets.stream().map(Object::getClass).distinct().count() > 1) {
            throw new IllegalArgumentException("Cannot mix " + parts.written(Argument::name)
                    + ", since only some of them have a fixed sum. Use parts of one kind.");
        }
        return new Support(sets.get(0));
    }

    @Override
    public int length() {
        return parts.length();
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return weights.logAverage(k -> Expr.of(parts.laws().get(k).logDensity(x.node())));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        return parts.draw(RowFamily.forEachRow(noise).categorical(weights.value()), noise.shape());
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "mixture(" + argument.apply(weights.argument()) + ", " + parts.written(argument) + ")";
    }

    @Override
    public boolean hasAtomsInElements() {
        return parts.haveAtoms();
    }
}
