package samples;

import io.credence.model.Model;
import java.util.List;
import java.util.Map;

/** The samples' models, for tests in other packages. */
public final class SampleModels {
    private SampleModels() {}

    public static Map<String, Model> byName() {
        return Map.of(
                "AbTest",
                        AbTest.model(List.of(
                                new AbTest.Segment("new", 900, 40, 880, 55),
                                new AbTest.Segment("old", 300, 31, 310, 29))),
                "CoalMining", CoalMining.model(),
                "CorrelatedSlopes", CorrelatedSlopes.model(CorrelatedSlopes.table()),
                "CustomFamily", CustomFamily.model(),
                "LeukaemiaRemission", LeukaemiaRemission.model(),
                "NormalMixture", NormalMixture.model(),
                "PumpFailures", PumpFailures.model(),
                "RatGrowth", RatGrowth.model());
    }
}
