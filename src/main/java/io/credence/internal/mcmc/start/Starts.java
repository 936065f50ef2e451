package io.credence.internal.mcmc.start;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.density.Restrictions;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** Hard constraints are mended after this many draws from the priors have failed, and again as often. */
    private static final int DRAWS_BEFORE_REPAIR = 5;

    private static final int MOST_REPAIRS = 3;
    private static final int LARGE = 50;

    private final Problem problem;
    private final Block unknowns;
    private final Point point;
    private final long seed;
    private final boolean large;
    private final List<StartingValue> proposals;
    private final Map<Expr, double[]> fixed;
    private final Map<Node, double[]> given = new IdentityHashMap<>();
    private final BooleanSupplier inSupport;
    private final Routine logDensity;
    private final Lazy<Repair> repair;

    /** For a problem that nothing was summed or integrated out of. {@code fixed} holds the user's own starts. */
    public Starts(Problem problem, Map<Expr, double[]> fixed, long seed) {
        this.problem = problem;
        this.unknowns = problem.unknowns();
        this.point = problem.point(Rng.of(seed));
        this.seed = seed;
        this.fixed = fixed;
        for (Parameter parameter : unknowns.parameters()) {
            double[] values = fixed.get(parameter.members().get(0).value());

            if (values != null) {
                given.put(parameter.node(), parameter.hold(values, point));
            }
        }
        this.large = unknowns.size() > LARGE;
        this.proposals = unknowns.parameters().stream()
                .map(parameter -> new StartingValue(parameter, point, large))
                .toList();
        this.inSupport = new Restrictions(unknowns, List.of()).plainlyAt(point);
        this.logDensity = point.evaluate(List.of(Term.total(problem.joint().touching(unknowns))
                .plus(problem.joint().constant())));
        this.repair = Lazy.of(() -> new Repair(problem, point, proposals));
    }

    /** Puts a start that owes nothing to the priors into a point, or an ordinary one if a few tries find none. */
    void placeAnywhere(Point into, int number) {
        point.rng().reset(seed, FIRST_STREAM + number);
        for (int attempt = 0; attempt < RETRIES; attempt++) {
            if (propose(StartingValue::anywhere) > Double.NEGATIVE_INFINITY
                    || (attempt == RETRIES - 1 && mend() > Double.NEGATIVE_INFINITY)) {
                unknowns.at(into).writeFrom(unknowns.at(point));
                return;
            }
        }
        place(into, number);
    }

    /** Puts the start with this number into a point. */
    public void place(Point into, int number) {
        point.rng().reset(seed, FIRST_STREAM + number);
        JoinedArrays found = unknowns.at(point);
        JoinedArrays start = unknowns.at(into);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            double tame = propose(attempt < PLAIN_ATTEMPTS ? proposal -> proposal.fromPrior(true) : varied(attempt));
            boolean repairIsDue = attempt % DRAWS_BEFORE_REPAIR == DRAWS_BEFORE_REPAIR - 1
                    && attempt < MOST_REPAIRS * DRAWS_BEFORE_REPAIR;
            if (tame == Double.NEGATIVE_INFINITY && repairIsDue) {
                tame = mend();
            }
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
        throw new IllegalArgumentException(ZeroDensity.explain(problem, point, fixed, ATTEMPTS));
    }

    /** Puts a stored draw of all the model's quantities into a point, unless it has no density. */
    public void placeAt(double[] draw, Point into) {
        Map<Declaration, Parameter> ending = new IdentityHashMap<>();
        problem.allParameters()
                .parameters()
                .forEach(one -> ending.put(one.members().get(one.members().size() - 1), one));
        Map<Parameter, double[]> declared = new HashMap<>();
        int from = 0;
        for (Declaration statement : Declarations.of(problem.model()).all()) {
            Parameter parameter = ending.get(statement);
            int size = parameter != null
                    ? parameter.node().size()
                    : statement instanceof Tracked tracked
                            ? nodeOf(tracked.value()).size()
                            : 0;
            if (parameter != null && from + size <= draw.length) {
                declared.put(parameter, Arrays.copyOfRange(draw, from, from + size));
            }
            from += size;
        }
        if (from != draw.length) {
            return;
        }
        for (Parameter parameter : problem.allParameters().parameters()) {
            Block.of(parameter)
                    .at(point)
                    .writeFrom(parameter.hold(Objects.requireNonNull(declared.get(parameter)), point));
        }
        if (evaluate() > Double.NEGATIVE_INFINITY) {
            unknowns.at(into).writeFrom(unknowns.at(point));
        }
    }

    /** Returns the log density. */
    private double mend() {
        return given.isEmpty() && repair.get().run() ? evaluate() : Double.NEGATIVE_INFINITY;
    }

    /**
     * Divides the unbounded parameters by 1,000 for as long as that shows their units to be wrong, as beside huge
     * predictors. Returns the log density.
     */
    private double shrink(double logDensityAtFirst) {
        JoinedArrays values = unknowns.where(
                        one -> one.values().range().equals(Range.ANY) && !given.containsKey(one.node()))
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
            Node variable = unknowns.parameters().get(i).node();
            double[] values = given.get(variable);
            if (values == null) {
                how.accept(proposals.get(i));
            } else {
                System.arraycopy(values, 0, point.array(variable), 0, values.length);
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
