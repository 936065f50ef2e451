package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.data.column.Quotes.listed;

import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.expr.Groups;
import io.credence.internal.language.formula.Arguments;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import java.util.Arrays;

/**
 * An effect for each area, of which an unknown share varies smoothly between neighbours: BYM2 (Riebler et al. 2016). An
 * island's is all its own (Freni-Sterrantino, Ventrucci and Rue 2018).
 */
public record Spatial(Syntax area) implements PredictorTerm {
    static Spatial of(Call call) {
        return new Spatial(Arguments.of(call, "spatial(area)", 1).positional().get(0));
    }

    @Override
    public Vec declare(Site site) {
        return area.place()
                .blaming(() ->
                        declare(site, site.priors().neighbourhood(), site.data().levels(area.column())));
    }

    private Vec declare(Site site, Neighbourhood map, Levels areas) {
        String name = "spatial(" + area.text() + ")";
        int[] places = areas.labels().stream()
                .mapToInt(label -> Groups.indexOf(map.areas(), label))
                .toArray();
        if (Arrays.stream(places).allMatch(place -> place < 0)) {
            throw new IllegalArgumentException("No label of " + area.text() + " is among the neighbours, which are "
                    + listed(map.areas().labels()) + ".");
        }
        Real sd = site.prior("sd_" + name, Site.scalePrior(site.extent().spread()));
        Real share = site.prior("share_" + name, uniform(0, 1));
        Vec smooth = map.field(site.m().prior(site.name("flows_" + name), map.intrinsic(sd.times(sqrt(share)))));
        Vec bordered = vec(site.named(
                "bordered",
                Arrays.stream(places).mapToDouble(place -> place < 0 ? 0 : 1).toArray()));
        Vec own = site.m()
                .prior(
                        site.name("r_" + area.text()),
                        normal(0, sqrt(bordered.times(share).neg().plus(1)).times(sd)),
                        areas);
        return smooth.at(Arrays.stream(places).map(place -> Math.max(0, place)).toArray())
                .times(bordered)
                .plus(own)
                .at(areas);
    }
}
