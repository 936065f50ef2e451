package io.credence.internal.start;

import io.credence.expr.Expr;
import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Handles;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Restrictions;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.model.Declarations;
import io.credence.internal.step.linear.Rows;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Finds dispersed points of positive density for chains to start from. */
public final class Starts {
    private static final int ATTEMPTS = 300;
    private static final int PLAIN_ATTEMPTS = 20;
    private static final int RETRIES = 8;
    private static final double ABSURD = 1e4;

    /** Streams from here on belong to starts, and those below to chains. */
    private static final long FIRST_STREAM = 1L << 32;

    private final Model model;
    private final Point point;
    private final long seed;
    private final boolean large;
    private final List<StartingValue> proposals;
    private final Map<Node, double[]> given = new IdentityHashMap<>();
    private final BooleanSupplier inSupport;
    private final Routine logDensity;

    public Starts(Joint joint, Map<Expr, double[]> fixed, long seed) {
        this.model = joint.model();
        this.point = new Point(model, Rng.of(seed));
        this.seed = seed;
        fixed.forEach((handle, value) ->
                given.put(Handles.parameter(model, handle, "init").node(), value));
        this.large = Declarations.of(model).elements() > Modes.MOST_DIMENSIONS_SEARCHED;
        this.proposals = Declarations.of(model).priors().stream()
                .map(prior -> new StartingValue(prior, point, large))
                .toList();
        this.inSupport = new Restrictions(Block.of(model), List.of()).plainlyAt(point);
        this.logDensity = point.evaluate(List.of(joint.logDensity()));
    }

    /** Puts the start with this number into a point. */
    public void place(Point into, int number) {
        point.rng().reset(seed, FIRST_STREAM + number);
        Arrayed found = new Arrayed(point.parameters());
        Arrayed start = new Arrayed(into.parameters());
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            double tame = propose(attempt < PLAIN_ATTEMPTS ? proposal -> proposal.fromPrior(true) : varied(attempt));
            if (tame > Double.NEGATIVE_INFINITY) {
                tame = shrink(tame);
                start.writeFrom(found);
                // Only a gain of orders of magnitude counts, so that starts stay dispersed however many data there are.
                for (int retry = 0; retry < RETRIES && tame < -ABSURD * ABSURD; retry++) {
                    double other = shrink(propose(
                            retry % 2 == 0 ? proposal -> proposal.around(0) : proposal -> proposal.fromPrior(true)));
                    if (other > tame / 100) {
                        tame = other;
                        start.writeFrom(found);
                    }
                }
                // Many numbers under a scale that starts far too large take thousands of sweeps to recover.
                double plainest = large ? propose(proposal -> proposal.around(0)) : tame;
                if (plainest > tame) {
                    tame = plainest;
                    start.writeFrom(found);
                }
                // A plain draw from the prior can find modes that lie far from 0, so it wins unless it is absurd.
                double absurd = tame - Math.max(1000, (large ? 1 : 3) * Math.abs(tame));
                if (propose(proposal -> proposal.fromPrior(false)) > absurd) {
                    start.writeFrom(found);
                }
                return;
            }
        }
        propose(proposal -> proposal.fromPrior(true));
        throw new IllegalArgumentException(ZeroDensity.explain(model, point, given.keySet(), ATTEMPTS));
    }

    /**
     * Divides the unbounded parameters by 1,000 for as long as that shows their units to be wrong, as beside huge
     * predictors. Returns the log density.
     */
    private double shrink(double logDensityAtFirst) {
        Arrayed values = new Block(Declarations.of(model).priors().stream()
                        .filter(prior -> prior.node().range().equals(Range.ANY) && !given.containsKey(prior.node()))
                        .toList())
                .at(point);
        double[] before = new double[values.size()];
        double best = logDensityAtFirst;
        while (best < -ABSURD && Double.isFinite(best)) {
            values.readInto(before);
            values.writeFrom(Rows.scaled(1e-3, before));
            double shrunk = evaluate();
            if (!(shrunk > best / 100)) {
                values.writeFrom(before);
                break;
            }
            best = shrunk;
        }
        return best;
    }

    private Consumer<StartingValue> varied(int attempt) {
        return proposal -> {
            switch (point.rng().nextInt(3)) {
                case 0 -> proposal.fromPrior(point.rng().nextBoolean());
                case 1 -> proposal.around(0);
                default -> proposal.farOut(point.rng().nextDouble() * attempt / 10);
            }
        };
    }

    /** Proposes each parameter in turn, and returns the log density. */
    private double propose(Consumer<StartingValue> how) {
        for (int i = 0; i < proposals.size(); i++) {
            double[] fixed = given.get(Declarations.of(model).priors().get(i).node());
            if (fixed == null) {
                how.accept(proposals.get(i));
            } else {
                System.arraycopy(fixed, 0, point.parameters()[i], 0, fixed.length);
            }
        }
        return evaluate();
    }

    private double evaluate() {
        if (!inSupport.getAsBoolean()) {
            return Double.NEGATIVE_INFINITY;
        }
        logDensity.run();
        return BlockDensity.finiteOrZeroDensity(logDensity.output(0)[0]);
    }
}
