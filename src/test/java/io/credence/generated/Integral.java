package io.credence.generated;

import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.density.Joint;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A model's posterior and evidence from the plain evaluation of its declared densities, with no engine, no folding and
 * no compiler. The work comes in independent batches, whose spread gives the error.
 */
final class Integral {
    private static final int LATTICE_POINTS = 509;

    /** Korobov's generator for that many points in three dimensions, by the least P₂ criterion. */
    private static final int[] LATTICE = {1, 118, 118 * 118 % LATTICE_POINTS};

    private static final int MOST_STATES = 200;

    /** Unbounded counts have a prior mean of at most 2, so that under 1e-6 lies beyond this. */
    private static final int LARGEST_COUNT = 12;

    private final Probes probes;
    private final Routine routine;
    private final JoinedArrays outputs;
    private final double[] values;

    /** For each batch: the weighted sum of each probe, and last the total weight. */
    private final List<double[]> batches = new ArrayList<>();

    private double squaredWeights;

    /** {@code parameters} says what stands for each, and may be read by {@code logWeight}. */
    private Integral(
            Model model,
            Probes probes,
            Map<Node, Node> parameters,
            Node logWeight,
            Map<Node, double[]> given,
            Rng rng) {
        List<Node> roots = new ArrayList<>();
        model.quantities().values().forEach(quantity -> roots.add(Nodes.nodeOf(quantity)));
        roots.add(logWeight);
        this.probes = probes;
        this.routine = Evaluator.bind(Graphs.substitute(roots, parameters), given, rng);
        this.outputs = JoinedArrays.outputs(routine, 0, roots.size());
        this.values = new double[outputs.size()];
    }

    static Node logDensity(Model model, Predicate<Declaration> included) {
        return Sum.all(Declarations.of(model).all().stream()
                .filter(included)
                .map(statement -> Joint.logDensity(model, statement).sum())
                .toList());
    }

    /** Draws from the prior, weighted by the rest. This reads neither the priors' densities nor their transforms. */
    static Integral bySampling(Model model, Probes probes, Rng rng) {
        List<Node> draws = Ancestral.of(Declarations.of(model).priors());
        Map<Node, Node> drawn = new IdentityHashMap<>();
        Declarations.of(model).priors().forEach(prior -> drawn.put(prior.node(), draws.get(drawn.size())));
        Node logWeight = logDensity(model, statement -> !(statement instanceof Prior));
        Integral integral = new Integral(model, probes, drawn, logWeight, Map.of(), rng);
        int size = 200;
        for (int batch = 0; batch < 150; batch++) {
            double[] sums = integral.newBatch();
            IntStream.range(0, size).forEach(i -> integral.add(1.0 / size, sums));
        }
        return integral;
    }

    /** Shifted lattice rules over the continuous values, for every state of the discrete ones. This draws nothing. */
    static Integral byQuadrature(Model model, Probes probes, Rng shifts) {
        Map<Node, Node> parameters = new IdentityHashMap<>();
        Map<Node, double[]> given = new IdentityHashMap<>();
        List<double[]> continuous = new ArrayList<>();
        List<double[]> discrete = new ArrayList<>();
        List<Range> ranges = new ArrayList<>();
        Node logWeight = logDensity(model, statement -> true);
        for (Prior prior : Declarations.of(model).priors()) {
            Shape shape = prior.node().shape();
            Constraint support = prior.law().constraint();
            Node free = prior.isDiscrete() ? prior.node() : Variable.placeholder("free", support.freeShape(shape));
            given.put(free, new double[free.size()]);
            (prior.isDiscrete() ? discrete : continuous).add(given.get(free));
            if (prior.isDiscrete()) {
                ranges.addAll(Collections.nCopies(free.size(), free.range()));
            } else {
                Constraint.Transformed map = support.constrain(free, shape);
                parameters.put(prior.node(), Graphs.substitute(map.value(), parameters));
                logWeight = logWeight.plus(map.logJacobian().sum());
            }
        }
        Integral integral = new Integral(model, probes, parameters, logWeight, given, shifts);
        List<double[]> states = statesOf(ranges);
        JoinedArrays coordinates = new JoinedArrays(continuous.toArray(double[][]::new));
        JoinedArrays labels = new JoinedArrays(discrete.toArray(double[][]::new));
        for (int batch = 0; batch < 8; batch++) {
            integral.addLattice(shifts.doubles(coordinates.size()).toArray(), coordinates, states, labels);
        }
        return integral;
    }

    private static List<double[]> statesOf(List<Range> ranges) {
        List<double[]> states = List.of(new double[0]);
        for (Range range : ranges) {
            states = states.stream()
                    .flatMap(state -> IntStream.rangeClosed(
                                    (int) range.lower(), (int) Math.min(LARGEST_COUNT, range.upper()))
                            .mapToObj(next -> DoubleStream.concat(Arrays.stream(state), DoubleStream.of(next))
                                    .toArray()))
                    .toList();
            if (states.size() > MOST_STATES) {
                throw new IllegalArgumentException("Too many states to enumerate: " + ranges);
            }
        }
        return states;
    }

    /** The tangent maps the cube onto all of space, and makes the integrand vanish smoothly at its faces. */
    private void addLattice(double[] shift, JoinedArrays coordinates, List<double[]> states, JoinedArrays labels) {
        double[] sums = newBatch();
        double[] free = new double[shift.length];
        for (int point = 0; point < LATTICE_POINTS; point++) {
            double volume = 1.0 / LATTICE_POINTS;
            for (int j = 0; j < free.length; j++) {
                free[j] = Math.tan(Math.PI * (shift[j] + (double) point * LATTICE[j] / LATTICE_POINTS));
                volume *= Math.PI * (1 + free[j] * free[j]);
            }
            coordinates.writeFrom(free);
            for (double[] state : states) {
                labels.writeFrom(state);
                add(volume, sums);
            }
        }
    }

    private double[] newBatch() {
        batches.add(new double[probes.count() + 1]);
        return batches.get(batches.size() - 1);
    }

    private void add(double volume, double[] sums) {
        routine.run();
        outputs.readInto(values);
        double weight = volume * Math.exp(values[values.length - 1]);
        if (weight > 0 && Double.isFinite(weight)) {
            probes.add(values, weight, sums);
            sums[probes.count()] += weight;
            squaredWeights += weight * weight;
        }
    }

    private double totalWeight() {
        return batches.stream().mapToDouble(sums -> sums[probes.count()]).sum();
    }

    /** How many equally weighted points the sum is worth. */
    double effectivePoints() {
        return Math.pow(totalWeight(), 2) / squaredWeights;
    }

    Estimate mean(int probe) {
        double mean = batches.stream().mapToDouble(sums -> sums[probe]).sum() / totalWeight();
        return new Estimate(mean, relativeError(sums -> sums[probe] - mean * sums[probes.count()]));
    }

    Estimate logEvidence() {
        double mean = totalWeight() / batches.size();
        return new Estimate(Math.log(mean), relativeError(sums -> sums[probes.count()] - mean));
    }

    double largestError() {
        return IntStream.range(0, probes.count())
                .mapToDouble(probe -> mean(probe).standardError())
                .max()
                .orElseThrow();
    }

    private double relativeError(ToDoubleFunction<double[]> residual) {
        double squares = batches.stream().mapToDouble(residual).map(r -> r * r).sum();
        return Math.sqrt(squares * batches.size() / (batches.size() - 1)) / totalWeight();
    }
}
