package io.credence.mcmc;

import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.mcmc.evidence.LaplaceFit;
import io.credence.internal.mcmc.evidence.ProperPriors;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import io.credence.model.Values;
import io.credence.posterior.Estimate;
import java.util.List;
import java.util.StringJoiner;

/**
 * The posterior mode, with the normal approximation around it (Laplace's). It is good where the data are many and the
 * parameters few, and nothing checks that. It takes continuous models with a gradient and at most 200 numbers, and
 * gives the same answer every time. Immutable and safe to share between threads.
 */
public final class Mode implements Values {
    private final Model model;
    private final LaplaceFit laplace;

    private Mode(Model model, boolean jacobian) {
        this.model = model;
        this.laplace = new LaplaceFit(model, jacobian);
    }

    /** The mode of the parameters as they are declared. Under flat priors it is the maximum likelihood estimate. */
    public static Mode of(Model model) {
        return new Mode(model, false);
    }

    /**
     * The mode on the unconstrained scale: of the log of a positive parameter, or the logit of a probability. The
     * normal usually fits better there, and the mode stays off the bounds. Values are still reported as declared.
     */
    public static Mode unconstrained(Model model) {
        return new Mode(model, true);
    }

    @Override
    public double get(Real x) {
        return laplace.values(own(x))[0];
    }

    @Override
    public double[] get(Vec x) {
        return laplace.values(own(x));
    }

    @Override
    public double get(Vec x, int index) {
        return get(x.at(index));
    }

    @Override
    public double[][] get(Mat x) {
        return Data.rows(nodeOf(x).shape(), laplace.values(own(x)));
    }

    /** The approximate posterior sd of any smooth expression, from its slope at the mode. */
    public double sd(Real x) {
        return laplace.sds(own(x))[0];
    }

    /** The same for each element. */
    public double[] sd(Vec x) {
        return laplace.sds(own(x));
    }

    /** The log of prior times likelihood at the mode, on the scale that was searched. */
    public double logDensity() {
        return laplace.logDensity();
    }

    /** How many separate modes the search found. This one is the highest. */
    public int modesFound() {
        return laplace.modes();
    }

    /** Laplace's approximation to the log marginal likelihood, over all the modes found. Priors must be proper. */
    public double logEvidence() {
        ProperPriors.findFault(Problem.drawable(model, List.of())).ifPresent(fault -> {
            throw new IllegalArgumentException(fault + " The evidence needs normalised priors.");
        });
        return laplace.logEvidence();
    }

    /** A line for each element of each parameter and tracked quantity: its value at the mode, and its sd. */
    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n");
        model.quantities().forEach((name, quantity) -> {
            double[] values = laplace.values(nodeOf(quantity));
            double[] sds = laplace.sds(nodeOf(quantity));
            for (int i = 0; i < values.length; i++) {
                lines.add(name + subscriptOf(quantity, i) + " = " + new Estimate(values[i], sds[i]));
            }
        });
        return lines.toString();
    }

    private Node own(Expr expression) {
        Declarations.of(model).requireOwn(expression, "The expression " + expression);
        return nodeOf(expression);
    }
}
