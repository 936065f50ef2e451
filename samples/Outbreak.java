package samples;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.uniform;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.random.Rng;

/**
 * When did an intervention begin? A stochastic SEIR epidemic among 100,000 people has seven unknowns, and only some of
 * its cases are reported, week by week. The budget is 5,000 simulations. The counts are simulated, from {@link #TRUTH}.
 */
public class Outbreak {
    static final int PEOPLE = 100_000;
    static final int WEEKS = 20;

    /**
     * @param latentDays the mean time from infection to being infectious
     * @param day when the intervention begins
     * @param cut the share of contacts that it prevents
     * @param reported the share of cases that are counted
     * @param seeds the expected number of people who are infected at the start
     */
    record Epidemic(
            double r0,
            double latentDays,
            double infectiousDays,
            double day,
            double cut,
            double reported,
            double seeds) {
        /** Steps a day at a time, and writes each week's reported cases. */
        void simulate(Rng rng, double[] weekly) {
            long exposed = 1 + rng.nextPoisson(seeds);
            long susceptible = PEOPLE - exposed;
            long infectious = 0;
            for (int week = 0; week < weekly.length; week++) {
                long cases = 0;
                for (int today = 7 * week; today < 7 * week + 7; today++) {
                    double contacts = r0 / infectiousDays * (1 - cut * Math.max(0, Math.min(1, today + 1 - day)));
                    long infected = rng.nextBinomial(susceptible, -Math.expm1(-contacts * infectious / PEOPLE));
                    long onsets = rng.nextBinomial(exposed, -Math.expm1(-1 / latentDays));
                    infectious += onsets - rng.nextBinomial(infectious, -Math.expm1(-1 / infectiousDays));
                    exposed += infected - onsets;
                    susceptible -= infected;
                    cases += onsets;
                }
                weekly[week] = rng.nextBinomial(cases, reported);
            }
        }

        double[] counts(long seed) {
            double[] weekly = new double[WEEKS];
            simulate(Rng.of(seed), weekly);
            return weekly;
        }
    }

    static final Epidemic TRUTH = new Epidemic(2.5, 3, 5, 45, 0.65, 0.3, 10);

    static Model model(double[] counts) {
        var m = Model.builder();
        Real r0 = m.prior("r0", logNormal(Math.log(2.2), 0.3));
        Real latentDays = m.prior("latentDays", logNormal(Math.log(3.5), 0.3));
        Real infectiousDays = m.prior("infectiousDays", logNormal(Math.log(5), 0.3));
        Real day = m.prior("day", uniform(20, 90));
        Real cut = m.prior("cut", uniform(0, 1));
        Real reported = m.prior("reported", beta(2, 4));
        Real seeds = m.prior("seeds", logNormal(Math.log(10), 0.7));
        return m.simulator(
                        "cases",
                        (values, rng, out) -> new Epidemic(
                                        values.get(r0),
                                        values.get(latentDays),
                                        values.get(infectiousDays),
                                        values.get(day),
                                        values.get(cut),
                                        values.get(reported),
                                        values.get(seeds))
                                .simulate(rng, out),
                        counts)
                .build();
    }

    static AbcPosterior fit() {
        return Abc.auto().simulations(5_000).seed(1).showProgress().sample(model(TRUTH.counts(1)));
    }

    public static void main(String[] args) {
        System.out.println(fit());
    }
}
