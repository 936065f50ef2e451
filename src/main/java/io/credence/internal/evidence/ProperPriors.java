package io.credence.internal.evidence;

import io.credence.internal.compile.Point;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.internal.step.linear.Rows;
import io.credence.model.Model;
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
    public static Optional<String> findFault(Model model) {
        for (Prior prior : Declarations.of(model).priors()) {
            if (prior.law().findDraw(prior.node().shape()).isEmpty()) {
                return Optional.of(
                        prior + (prior.isFlat() ? " is improper." : " has no draw, so it may not be normalised."));
            }
        }
        Point point = new Point(model, Rng.of(0));
        List<Trial> trials = Declarations.of(model).priors().stream()
                .map(prior -> new Trial(prior, point))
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
        private int rounded;

        Trial(Prior prior, Point point) {
            Node draw = prior.law().draw(prior.node().shape());
            this.prior = prior;
            this.value = point.array(prior.node());
            this.routine = point.evaluate(List.of(
                    draw, prior.isDiscrete() ? draw : prior.law().constraint().unconstrain(draw)));
        }

        Optional<String> run() {
            routine.run();
            System.arraycopy(routine.output(0), 0, value, 0, value.length);
            if (Arrays.stream(value).anyMatch(Double::isNaN)) {
                return Optional.of("The arguments of " + prior
                        + " can leave their domains, which cuts mass from the priors before it.");
            }
            rounded += Rows.isFinite(routine.output(1)) ? 0 : 1;
            return rounded > MOST_ROUNDED
                    ? Optional.of(prior + " is so vague that its draws round to the ends of its support.")
                    : Optional.empty();
        }
    }
}
