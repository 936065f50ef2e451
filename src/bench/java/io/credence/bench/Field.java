package io.credence.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.credence.mcmc.Mcmc;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Default runs of the field models beside Stan's published programs, as a Markdown table. Arguments: any models' names.
 * With none it runs all, and Stan then takes half an hour.
 */
public final class Field {
    private Field() {}

    public static void main(String[] args) throws IOException {
        System.out.println("| Model | Credence, ESS/s | seconds | Stan, ESS/s | Ratio |\n|---|--:|--:|--:|--:|");
        for (String name : args.length > 0 ? List.of(args) : FieldModels.ALL.keySet()) {
            JsonNode stan = PeerKit.run("stan", name);
            Map<String, Object> data = PeerKit.data(name);
            Stopwatch.Timed fit = Stopwatch.fit(Mcmc.auto(), () -> FieldModels.build(name, data));
            // Where Stan has not converged, it is no reference to score against.
            double ours = stan.get("right").asBoolean()
                    ? PeerKit.score(name, fit.posterior(), fit.seconds())
                    : Specialists.leastEss(fit.posterior(), fit.posterior().names()) / fit.seconds();
            double theirs = stan.get("ess_per_s").asDouble();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,.0f | %.2f | %.3g | %,.1f |%n",
                    name,
                    ours,
                    fit.seconds(),
                    theirs,
                    ours / theirs);
        }
    }
}
