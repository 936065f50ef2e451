package io.credence.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.abc.Abc;
import io.credence.mcmc.Mcmc;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;

/** Spark's own serialiser and limits, with the executor inside the driver. */
class DefaultSettingsTest {
    @Test
    void bothEnginesGiveTheirLocalDraws() {
        try (var context = new JavaSparkContext(SparkTest.onLoopback("local[2]"))) {
            Abc abc = Abc.rejection().simulations(5_000).draws(100).seed(1);
            assertThat(Spark.sample(context, SparkTest::counts, abc).particles())
                    .isDeepEqualTo(abc.sample(SparkTest.counts()).particles());
            assertThat(Spark.sample(context, SparkTest::schools, model -> Mcmc.auto()
                                    .seed(1))
                            .get("tau")
                            .chains())
                    .isDeepEqualTo(Mcmc.auto()
                            .seed(1)
                            .sample(SparkTest.schools())
                            .get("tau")
                            .chains());
        }
    }
}
