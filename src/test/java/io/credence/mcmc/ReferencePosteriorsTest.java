package io.credence.mcmc;

import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.credence.SharedFiles;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Posteriors from posteriordb: the mean and mean square of every parameter agree with long runs of Stan. */
class ReferencePosteriorsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "eight_schools-eight_schools_noncentered",
                "kidiq-kidscore_interaction",
                "mesquite-logmesquite",
                "garch-garch11",
                "hmm_example-hmm_example",
                "gp_pois_regr-gp_regr"
            })
    void matches(String name) throws IOException {
        String[] dataAndModel = name.split("-");
        var m = Model.builder();
        Vec parameters;
        try (var zip = new ZipFile(file("data/data/" + dataAndModel[0] + ".json.zip"))) {
            JsonNode data = JSON.readTree(zip.getInputStream(zip.entries().nextElement()));
            parameters = new ReferenceModels(m, data).declare(dataAndModel[1]);
        }
        Posterior posterior =
                Mcmc.auto().seed(Long.getLong("seeds", 1)).effectiveDraws(4000).sample(m.build());
        compare(posterior.get(parameters), "mean_value", name);
        compare(posterior.get(square(parameters)), "mean_squared_value", name);
    }

    @Tag("thorough")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "kidiq-kidscore_momiq",
                "earnings-logearn_height_male",
                "nes1972-nes",
                "sblri-blr",
                "diamonds-diamonds",
                "arK-arK",
                "low_dim_gauss_mix-low_dim_gauss_mix",
                "bball_drive_event_0-hmm_drive_0",
                "hudson_lynx_hare-lotka_volterra",
                "mcycle_gp-accel_gp"
            })
    void theRestMatch(String name) throws IOException {
        matches(name);
    }

    private static void compare(List<Marginal> found, String statistic, String name) throws IOException {
        JsonNode reference = JSON.readTree(
                file("reference_posteriors/summary_statistics/" + statistic + "/" + statistic + "/" + name + ".json"));
        assertThat(found).hasSize(reference.get(statistic).size());
        for (int i = 0; i < found.size(); i++) {
            double error = Math.hypot(
                    found.get(i).mcse(), reference.get("mcse_mean").get(i).asDouble());
            assertThat(found.get(i).mean())
                    .as("%s of %s", statistic, reference.get("names").get(i))
                    .isCloseTo(reference.get(statistic).get(i).asDouble(), within(4.5 * error));
        }
    }

    private static File file(String name) {
        return SharedFiles.path("posteriordb/posterior_database/" + name).toFile();
    }
}
