package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * An analytics class, as a service would hold one: which of two pages to ship in each segment, by expected loss. Its
 * unit tests are in src/test/java/samples/AbTestTest.java.
 */
public class AbTest {
    /** What one segment's visitors did on pages A and B. */
    public record Segment(String name, int visitsA, int ordersA, int visitsB, int ordersB) {}

    /** What to do in a segment. */
    public enum Decision {
        SHIP_A,
        SHIP_B,
        KEEP_TESTING
    }

    private final Posterior posterior;
    private final Vec rateA;
    private final Vec rateB;

    public AbTest(List<Segment> segments, long seed) {
        Model model = model(segments);
        this.posterior = Mcmc.auto().effectiveDraws(4_000).seed(seed).sample(model);
        this.rateA = model.vec("rateA");
        this.rateB = model.vec("rateB");
    }

    /** Each page has its own order rate in each segment. Rates near 5% are expected, as firmly as after 40 visits. */
    static Model model(List<Segment> segments) {
        Levels names = Levels.of(segments.stream().map(Segment::name).toArray(String[]::new));
        var m = Model.builder();
        Vec rateA = m.prior("rateA", beta(2, 38), names);
        Vec rateB = m.prior("rateB", beta(2, 38), names);
        m.likelihood(
                "ordersA",
                binomial(vec(column(segments, Segment::visitsA)), rateA.at(names)),
                column(segments, Segment::ordersA));
        m.likelihood(
                "ordersB",
                binomial(vec(column(segments, Segment::visitsB)), rateB.at(names)),
                column(segments, Segment::ordersB));
        return m.build();
    }

    private static int[] column(List<Segment> segments, ToIntFunction<Segment> field) {
        return segments.stream().mapToInt(field).toArray();
    }

    public Posterior posterior() {
        return posterior;
    }

    /** How much more often page B leads to an order. */
    public Real lift(String segment) {
        return rateB.at(segment).minus(rateA.at(segment));
    }

    /** The orders per visit that shipping A gives up: the lift where B is better, and nothing where it is not. */
    public Real lossOfA(String segment) {
        return max(lift(segment), real(0));
    }

    public Real lossOfB(String segment) {
        return max(lift(segment).neg(), real(0));
    }

    /** Ships the better page once its expected loss, in orders per visit, is one that we can live with. */
    public Decision decide(String segment, double tolerableLoss) {
        double ifA = posterior.get(lossOfA(segment)).mean();
        double ifB = posterior.get(lossOfB(segment)).mean();
        if (Math.min(ifA, ifB) > tolerableLoss) {
            return Decision.KEEP_TESTING;
        }
        return ifB < ifA ? Decision.SHIP_B : Decision.SHIP_A;
    }

    public static void main(String[] args) {
        // Made-up counts.
        List<Segment> segments = List.of(
                new Segment("desktop", 8_200, 451, 8_150, 385),
                new Segment("phone", 14_300, 529, 14_420, 649),
                new Segment("tablet", 610, 27, 590, 29));
        AbTest test = new AbTest(segments, 1);

        System.out.println("segment  P(B better)  orders lost in 10,000 visits with A, with B");
        for (Segment segment : segments) {
            String name = segment.name();
            System.out.printf(
                    "%-8s %11.3f %36.1f %7.1f  %s%n",
                    name,
                    test.posterior.probability(test.lift(name).gt(0)),
                    10_000 * test.posterior.get(test.lossOfA(name)).mean(),
                    10_000 * test.posterior.get(test.lossOfB(name)).mean(),
                    test.decide(name, 2e-4));
        }
    }
}
