package io.credence.internal.result.draws;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.ParameterValues;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Draws further random quantities for each stored draw, from streams of their own. */
public final class Forward {
    private Forward() {}

    /** A trace for each element of a fresh draw from the law. */
    public static List<Trace> predict(Draws draws, long seed, Law law, Shape shape) {
        List<Node> drawn = List.of(draw(law, shape));
        Rng rng = Rng.of(draws.evaluation(drawn).key(seed, "predict"));
        return requireNumbers(law, draws.of(drawn, rng).get(0));
    }

    /** The draws of a model that holds every statement of {@code base}, and then priors and tracked quantities. */
    public static Draws extend(Draws draws, long seed, Model base, Model extended) {
        List<Declaration> all = Declarations.of(extended).all();
        List<Prior> priors = new ArrayList<>();
        List<Tracked> tracked = new ArrayList<>();
        for (Declaration added : all.subList(Declarations.of(base).all().size(), all.size())) {
            if (added instanceof Prior prior) {
                priors.add(prior);
            } else if (added instanceof Tracked one) {
                tracked.add(one);
            } else {
                throw new IllegalArgumentException(added.name() + " would change the posterior, but extend only draws"
                        + " priors forward and tracks quantities. Add it with model.toBuilder(), and sample again.");
            }
        }
        List<Node> drawn = Ancestral.of(priors);
        String names = priors.stream().map(Prior::name).toList().toString();
        List<List<Trace>> traces =
                draws.of(drawn, Rng.of(draws.evaluation(drawn).key(seed, names)));
        List<Quantity> quantities = new ArrayList<>(draws.quantities());
        for (int k = 0; k < priors.size(); k++) {
            Prior prior = priors.get(k);
            quantities.add(new Quantity(prior.name(), prior.value(), requireNumbers(prior, traces.get(k))));
        }
        return new Draws(quantities).withTracked(extended, tracked);
    }

    /** Makes readers of one data set for each stored draw. A reader belongs to one thread, and reuses its array. */
    public static Supplier<IntFunction<double[]>> replicate(Draws draws, long seed, Likelihood data) {
        Evaluation evaluation =
                draws.evaluation(List.of(draw(data.law(), nodeOf(data.value()).shape())));
        long key = evaluation.key(seed, "replicate " + data.name());
        return () -> {
            Rng rng = Rng.of(key);
            Evaluation.Cursor cursor = evaluation.cursor(rng);
            return draw -> {
                rng.reset(key, draw);
                return cursor.at(draw).output(0);
            };
        };
    }

    /** The same from a simulator in plain Java. A run that fails leaves NaN. */
    public static Supplier<IntFunction<double[]>> replicate(Draws draws, long seed, Model model, Simulated data) {
        Evaluation evaluation = draws.evaluation(Declarations.of(model).variables());
        long key = evaluation.key(seed, "replicate " + data.name());
        return () -> {
            Rng rng = Rng.of(key);
            Evaluation.Cursor cursor = evaluation.cursor(rng);
            double[][] parameters = new double[Declarations.of(model).priors().size()][];
            Arrays.setAll(parameters, cursor.at(0)::output);
            ParameterValues values = new ParameterValues(model, parameters);
            double[] out = new double[data.observed().length()];
            return draw -> {
                cursor.at(draw);
                rng.reset(key, draw);
                Arrays.fill(out, Double.NaN);
                data.simulator().simulate(values.moved(), rng, out);
                return out;
            };
        };
    }

    public static Node draw(Law law, Shape shape) {
        return law.findDraw(shape)
                .orElseThrow(() -> new IllegalArgumentException(
                        law + " cannot be drawn from. Use a proper distribution whose family defines draw."));
    }

    public static List<Trace> requireNumbers(Object source, List<Trace> traces) {
        for (Trace trace : traces) {
            if (Double.isNaN(trace.mean()) && Arrays.stream(trace.draws()).anyMatch(Double::isNaN)) {
                throw new IllegalArgumentException(source + " drew NaN, because an argument fell outside its domain in"
                        + " some draws. Write it so that it stays inside, as exp does for a scale or invLogit for a"
                        + " probability.");
            }
        }
        return traces;
    }
}
