package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import com.fasterxml.jackson.databind.JsonNode;
import io.credence.data.Table;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.Posterior;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A whole checked posterior beside the tool made for that kind of model, as a Markdown table. Arguments: any cases. */
public final class Specialists {
    static final Map<String, Recipe> CASES = new TreeMap<>(Map.<String, Recipe>of(
            "sleep", Regression.normal("Reaction ~ Days + (Days | Subject)"),
            "lectures", Regression.normal("y ~ service + (1 | s) + (1 | d) + (1 | dept)"),
            "aggression", Regression.bernoulli("r2 ~ Anger + Gender + btype + situ + (1 | id) + (1 | item)"),
            "salamanders",
                    Regression.negativeBinomial("count ~ spp + mined + (1 | site)")
                            .zeroInflated("~ mined"),
            "clicks", Regression.bernoulli("click ~ x1 + x2 + x3 + (1 | user) + (1 | item)"),
            "smooths", Regression.poisson("y ~ s(x0) + s(x1) + s(x2) + s(x3)"),
            "volatility", Specialists::volatility));

    private Specialists() {}

    public static void main(String[] args) throws IOException {
        System.out.println("| Case | Credence, seconds | least ESS | Tool | its seconds |\n|---|--:|--:|---|--:|");
        for (String name : args.length > 0 ? List.of(args) : CASES.keySet()) {
            JsonNode theirs = PeerKit.json("peers/specialist", name);
            Table data = Table.read(Path.of(theirs.get("csv").asText()));
            Stopwatch.Timed fit =
                    Stopwatch.fit(Mcmc.auto(), () -> CASES.get(name).model(data));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f | %,.0f | %s | %.2f%s |%n",
                    name,
                    fit.seconds(),
                    leastEss(
                            fit.posterior(),
                            theirs.has("ess")
                                    ? List.of("mu", "phi", "sigma")
                                    : fit.posterior().names()),
                    theirs.get("peer").asText(),
                    theirs.get("seconds").asDouble(),
                    theirs.has("ess") ? ", for an ESS of " + theirs.get("ess").asInt() : "");
        }
    }

    static double leastEss(Posterior fit, List<String> names) {
        return names.stream()
                .map(fit::get)
                .mapToDouble(one -> Math.min(one.ess(), one.essTail()))
                .min()
                .orElseThrow();
    }

    private static void volatility(Model.Builder m, Table data) {
        Real mu = m.prior("mu", normal(0, 100));
        Real phi = m.track("phi", m.prior("share", beta(5, 1.5)).times(2).minus(1));
        Real sigma = m.prior("sigma", halfNormal(1));
        Vec shocks = m.prior("shocks", normal(0, 1), data.size()).times(sigma);
        Real first = shocks.at(0).div(sqrt(square(phi).neg().plus(1)));
        Vec h = concat(first, scan(first, shocks.slice(1, data.size()), (last, shock) -> phi.times(last)
                .plus(shock)));
        m.likelihood("return", normal(0, exp(h.plus(mu).div(2))), data.numbers("return"));
    }
}
