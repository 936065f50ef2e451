package io.credence.internal.mcmc.evidence;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Parameter;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds out whether a model's priors together integrate to 1, as the evidence needs. */
public final class ProperPriors {
    /** A loss of mass that so many draws do not show moves the log evidence by less than a run can tell. */
    private static final int TRIAL_DRAWS = 4000;

    private static final int MOST_ROUNDED = TRIAL_DRAWS / 50;

    private ProperPriors() {}

    /** Why they may not, as a sentence. */
    public static Optional<String> findFault(Problem problem) {
        List<Parameter> parameters = problem.allParameters().parameters();
        for (Parameter parameter : parameters) {
            if (parameter.draw().isEmpty()) {
                return Optional.of(parameter.members().get(0)
                        + (parameter.isFlat() ? " is improper." : " has no draw, so it may not be normalised."));
            }
        }
        Point point = problem.point(Rng.of(0));
        List<Trial> trials = parameters.stream()
                .map(parameter -> new Trial(parameter, point))
                .toList();
        for (int draw = 0; draw < TRIAL_DRAWS; draw++) {
            for (Trial trial : trials) {
                Optional<String> fault = trial.run();
                if (fault.isPresent()) {
                    return fault;
                }
            }
        }
        return Optional.empty();
    }

    private static final class Trial {
        private final Prior prior;
        private final Routine routine;
        private final double[] value;
        private final boolean discrete;
        private int rounded;

        Trial(Parameter parameter, Point point) {
            Node draw = parameter.draw().orElseThrow();
            this.prior = parameter.members().get(0);
            this.value = point.array(parameter.node());
            this.routine = point.evaluate(List.of(draw, parameter.support().unconstrain(draw)));
            this.discrete = parameter.isDiscrete();
        }

        Optional<String> run() {
            routine.run();
            System.arraycopy(routine.output(0), 0, value, 0, value.length);
            if (Arrays.stream(value).anyMatch(Double::isNaN)) {
                return Optional.of("The arguments of " + prior
                        + " can leave their domains, which cuts mass from the priors before it.");
            }
            rounded += discrete || Rows.isFinite(routine.output(1)) ? 0 : 1;
            return rounded > MOST_ROUNDED
                    ? Optional.of(prior + " is so vague that its draws round to the ends of its support.")
                    : Optional.empty();
        }
    }
}
