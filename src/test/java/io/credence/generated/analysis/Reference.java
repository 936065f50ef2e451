package io.credence.generated.analysis;

import io.credence.generated.analysis.LatentField.Reading;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.util.MathArrays;

/** The right answers of an analysis, as draws of a {@link PlainChain}, and the same answers as a fit gives them. */
final class Reference {
    private static final int FIRST_DRAWS = 2000;
    private static final int MOST_DRAWS = 32_000;
    private static final double FEWEST_EFFECTIVE = 200;

    /** It shows whether the draws of two rows are joint. */
    private static final String DIFFERENCE = "expected[1] - expected[0]";

    private final Analysis analysis;
    private final Rng rng;
    private final PlainChain chain;
    private final Map<String, Integer> elements;
    private final List<Reading> wanted;
    private final Map<String, List<Double>> recorded = new LinkedHashMap<>();
    private final Map<String, Draws> answers = new LinkedHashMap<>();
    private int length;

    Reference(Analysis analysis, Rng rng) {
        this.analysis = analysis;
        this.rng = rng;
        this.chain = new PlainChain(analysis, rng);
        this.elements = analysis.field.names();
        this.wanted =
                analysis.survey.wanted.stream().map(analysis.field::reading).toList();
        do {
            lengthen();
        } while (!isSettled() && length < MOST_DRAWS);
    }

    boolean isSettled() {
        return answers.values().stream().allMatch(draws -> draws.effective() >= FEWEST_EFFECTIVE);
    }

    Draws get(String name) {
        return answers.get(name);
    }

    /** Doubles the draws, unless there are too many. */
    boolean lengthen() {
        if (length >= MOST_DRAWS) {
            return false;
        }
        chain.learn();
        for (int end = Math.max(FIRST_DRAWS, 2 * length); length < end; length++) {
            chain.sweep();
            record(chain.scales(), chain.field());
        }
        recorded.forEach((name, values) -> answers.put(
                name, Draws.ofChain(values.stream().mapToDouble(value -> value).toArray())));
        return true;
    }

    private void record(double[] scales, double[] field) {
        double centre = analysis.extent.centre();
        for (int k = 0; k < scales.length; k++) {
            record(analysis.scales.get(k).name(), scales[k]);
        }
        elements.forEach((name, place) -> record(name, field[place] + (place == 0 ? centre : 0)));
        double[] own = analysis.ofFamily(scales);
        double[] means = new double[wanted.size()];
        for (int i = 0; i < means.length; i++) {
            double eta = centre + wanted.get(i).of(field);
            int size = analysis.family.size(analysis.survey.wanted.get(i));
            means[i] = analysis.family.mean(eta, size, own);
            record("expected[" + i + "]", means[i]);
            record("predict[" + i + "]", analysis.family.draw(eta, size, own, rng));
        }
        record(DIFFERENCE, means[1] - means[0]);
    }

    private void record(String name, double value) {
        recorded.computeIfAbsent(name, any -> new ArrayList<>()).add(value);
    }

    Map<String, Draws> parametersOf(Posterior fit) {
        Map<String, Draws> found = new LinkedHashMap<>();
        analysis.scales.forEach(scale -> found.put(scale.name(), Draws.of(fit.get(scale.name()))));
        elements.keySet().forEach(name -> found.put(name, Draws.of(fit.get(name))));
        return found;
    }

    Map<String, Draws> predictionsOf(Posterior fit) {
        Posterior there = fit.on(analysis.survey.table(analysis.survey.wanted));
        List<Marginal> expected = there.expected("y");
        List<Marginal> predicted = there.predict("y");
        Map<String, Draws> found = new LinkedHashMap<>();
        for (int i = 0; i < expected.size(); i++) {
            found.put("expected[" + i + "]", Draws.of(expected.get(i)));
            found.put("predict[" + i + "]", Draws.of(predicted.get(i)));
        }
        found.put(
                DIFFERENCE,
                Draws.ofChain(MathArrays.ebeSubtract(
                        expected.get(1).draws(), expected.get(0).draws())));
        return found;
    }
}
