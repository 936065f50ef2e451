package io.credence.internal.result.posterior;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.ByColumn;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.density.ElementDensity;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tests whether draws could be from a model's posterior. If they are, a Metropolis step in any one element is accepted
 * as often upward as downward. That needs no gradient, and holds for whole numbers and against bounds too.
 */
final class Stationarity {
    /** The excess of steps one way for draws that are off by half an sd. Less barely changes a cross-validation. */
    private static final double LEAST_DRIFT = 0.25;

    private static final double ERRORS = 6;

    /** The error of a drift comes from this many runs of draws, which allows for their correlation. */
    private static final int BATCHES = 20;

    private static final int LONGEST_BATCH = 20;

    /** The arithmetic for one parameter's test, past which batches are shorter. */
    private static final double WORK = 1e9;

    /** Steps settle where the chances up and down add up to this, at about one and a half sds. */
    private static final double ACCEPTED = 0.65;

    /** In sds of the draws. A shorter step would feel how draws were rounded, as at a bound. */
    private static final double SHORTEST_STEP = 1e-4;

    private final Node coordinates;
    private final ElementDensity density;
    private final ElementDensity.Conditional conditional;
    private final List<Node> inputs;
    private final Evaluation.Cursor cursor;
    private final Point point;
    private final double[] steps;
    private final double[] shortestSteps;

    /** The name of a parameter whose draws are not where the posterior is, if there is one. All must have been kept. */
    static Optional<String> firstAdrift(Model model, Draws draws) {
        Declarations declarations = Declarations.of(model);
        if (!declarations.all().stream().allMatch(Joint::hasDensity)) {
            return Optional.empty();
        }
        Map<Node, List<Term>> blankets = new IdentityHashMap<>();
        for (Term term : Folding.of(declarations.all().stream()
                .map(statement -> Joint.logDensity(model, statement))
                .toList())) {
            Graphs.variables(Term.nodes(List.of(term)))
                    .forEach(variable -> blankets.computeIfAbsent(variable, key -> new ArrayList<>())
                            .add(term));
        }
        Point point = Declarations.of(model).point(Rng.of(0));
        try (Workers workers = new Workers(1)) {
            return declarations.priors().stream()
                    .filter(prior -> blankets.containsKey(prior.node()))
                    .filter(prior -> new Stationarity(
                                    prior, blankets.getOrDefault(prior.node(), List.of()), draws, point)
                            .drifts(draws.size(), workers))
                    .map(Prior::name)
                    .findFirst();
        }
    }

    private Stationarity(Prior prior, List<Term> blanket, Draws draws, Point point) {
        Node variable = prior.node();
        Constraint support = prior.law().constraint();
        List<Term> terms = new ArrayList<>(blanket);
        Node drawn = variable;
        if (support instanceof Bounds || support instanceof ByColumn || support.hasMovingBounds()) {
            this.coordinates = variable;
            support.conditions(variable).forEach(condition -> terms.add(Term.guard(condition.holds())));
        } else { // No element of a simplex, say, can move alone.
            this.coordinates = Variable.placeholder(prior.name(), support.freeShape(variable.shape()));
            Constraint.Transformed value = support.constrain(coordinates, variable.shape());
            terms.clear();
            terms.addAll(Term.rewritten(blanket, nodes -> Graphs.substitute(nodes, Map.of(variable, value.value()))));
            terms.add(new Term(Node.ONE, value.logJacobian(), false));
            drawn = support.unconstrain(variable);
        }
        this.point = point;
        this.inputs = Graphs.variables(Term.nodes(terms));
        inputs.forEach(point::array);
        this.density = new ElementDensity(coordinates, terms);
        this.conditional = density.at(point);
        List<Node> sources = new ArrayList<>(inputs);
        Node source = drawn;
        sources.replaceAll(input -> input == coordinates ? source : input);
        this.cursor = draws.evaluation(sources).cursor(Rng.of(0));
        this.steps = draws.of(drawn).stream().mapToDouble(Trace::sd).toArray();
        this.shortestSteps = Arrays.stream(steps).map(sd -> SHORTEST_STEP * sd).toArray();
    }

    private boolean drifts(int draws, Workers workers) {
        int length = (int) Math.max(2, Math.min(LONGEST_BATCH, WORK / (3 * BATCHES * density.cost())));
        double[][] drifts = new double[steps.length][BATCHES];
        for (int visit = 0; visit < BATCHES * length; visit++) {
            workers.checkCancelled();
            Routine values = cursor.at((int) ((long) visit * draws / BATCHES / length));
            for (int k = 0; k < inputs.size(); k++) {
                System.arraycopy(
                        values.output(k),
                        0,
                        point.array(inputs.get(k)),
                        0,
                        inputs.get(k).size());
            }
            conditional.prepare();
            for (int ofClass = 0; ofClass < density.classes().size(); ofClass++) {
                int[] members = density.classes().get(ofClass);
                double[] here = logDensities(ofClass, 0);
                double[] above = logDensities(ofClass, 1);
                double[] below = logDensities(ofClass, -1);
                for (int i = 0; i < members.length; i++) {
                    if (Double.isFinite(here[i])) {
                        double up = Unary.INV_LOGIT.at(above[i] - here[i]);
                        double down = Unary.INV_LOGIT.at(below[i] - here[i]);
                        drifts[members[i]][visit / length] += (up - down) / length;
                        // The step settles early, since one that followed the draws would itself cause a drift.
                        double rate = 2 / Math.sqrt(1 + visit);
                        steps[members[i]] = Math.max(
                                shortestSteps[members[i]], steps[members[i]] * Math.exp(rate * (up + down - ACCEPTED)));
                    }
                }
            }
        }
        return Arrays.stream(drifts)
                .map(Trace::ofChain)
                .anyMatch(drift ->
                        Math.abs(drift.mean()) > Math.max(LEAST_DRIFT, ERRORS * drift.sd() / Math.sqrt(BATCHES)));
    }

    /** The conditional log density of each member of a class, once all have taken a step this way. */
    private double[] logDensities(int ofClass, int way) {
        int[] members = density.classes().get(ofClass);
        double[] values = point.array(coordinates);
        double[] present = Arrays.stream(members).mapToDouble(i -> values[i]).toArray();
        boolean[] outside = new boolean[members.length];
        for (int i = 0; i < members.length; i++) {
            double step = steps[members[i]];
            double moved = present[i] + way * (coordinates.range().whole() ? Math.max(1, Math.rint(step)) : step);
            outside[i] = !(moved >= coordinates.range().lower()
                    && moved <= coordinates.range().upper());
            values[members[i]] = outside[i] ? present[i] : moved;
        }
        double[] logs = new double[members.length];
        conditional.evaluate(ofClass, logs);
        IntStream.range(0, members.length).forEach(i -> values[members[i]] = present[i]);
        Arrays.setAll(logs, i -> outside[i] ? Double.NEGATIVE_INFINITY : logs[i]);
        return logs;
    }
}
