package io.credence.internal.abc.network;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.Weights;
import java.util.Arrays;

/**
 * A learnt density of some numbers given others. Plain data. An example is one array: the given numbers, and then the
 * targets.
 *
 * @param frame a linear regression of the targets, whose whitened inputs and residuals are what the network sees
 * @param weights empty if the regression is all there is
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Network(FittedNormal frame, Architecture sizes, double[] weights) {
    static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
    /**
     * Few examples for their inputs need a ridge, or the regression would fit their noise. So does an input that is
     * rarely anything but one value, and may vary only among those held out.
     */
    static Network regression(double[][] examples, double[][] heldOut, int inputs) {
        double[] equal = Weights.equal(examples.length);
        double[] floor = FittedNormal.floor(examples, equal);
        double ridge = Math.pow((double) inputs / examples.length, 2);
        for (int j = 0; j < inputs; j++) {
            double variance = Cloud.variance(Cloud.column(examples, j));
            floor[j] += variance > 0 ? ridge * variance : Cloud.variance(Cloud.column(heldOut, j));
        }
        return new Network(
                FittedNormal.fit(examples, equal, floor).given(inputs),
                Architecture.linear(inputs, floor.length - inputs),
                new double[0]);
    }

    /** One that whitens the inputs as this does, and leaves a label as it is. */
    Network asClassifier() {
        int inputs = sizes.inputs();
        double[] mean = frame.mean().clone();
        double[][] factor = frame.factor().clone();
        mean[inputs] = 0;
        factor[inputs] = new double[inputs + 1];
        factor[inputs][inputs] = 1;
        return new Network(
                new FittedNormal(mean, factor, inputs, -LOG_ROOT_TWO_PI), Architecture.classifier(inputs), weights);
    }

    boolean isLinear() {
        return weights.length == 0;
    }

    /** The numbers that the graph sees. */
    double[] whitened(double[] example) {
        double[] whitened = new double[example.length];
        frame.squaredDistance(example, whitened);
        return whitened;
    }

    /** What whitening adds to a log density. */
    double logJacobian() {
        return frame.logPeak() + sizes.outputs() * LOG_ROOT_TWO_PI;
    }

    public static double[] example(double[] given, double[] targets) {
        double[] example = Arrays.copyOf(given, given.length + targets.length);
        System.arraycopy(targets, 0, example, given.length, targets.length);
        return example;
    }
}
