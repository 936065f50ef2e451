package io.credence.distribution;

import io.credence.expr.Expr;
import java.util.List;

/** A family whose arguments have been checked, and whose formulas hold for every x. The factories return these. */
final class Checked implements Distribution {
    private final Distribution family;
    private final Law law;

    private Checked(Distribution family) {
        this.family = family;
        this.law = new Law(family);
    }

    static Checked of(Distribution family) {
        return family instanceof Checked checked ? checked : new Checked(family);
    }

    Distribution family() {
        return family;
    }

    Law law() {
        return law;
    }

    @Override
    public Support support() {
        return family.support();
    }

    @Override
    public List<Argument> arguments() {
        return family.arguments();
    }

    @Override
    public String name() {
        return family.name();
    }

    @Override
    public Expr logDensity(Expr x) {
        return Expr.of(law.logDensity(x.node()));
    }

    @Override
    public Expr draw(Noise noise) {
        return Expr.of(law.draw(noise.shape()));
    }

    @Override
    public String toString() {
        return law.toString();
    }
}
