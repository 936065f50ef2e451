package io.credence.generated.analysis;

/**
 * The predictors of one row. Categories and groups count from 0.
 *
 * @param x the column that has coefficients, and {@code z} the one that has a curve
 * @param kind a category of three
 * @param shop a group, with {@code till} nested in it and {@code clerk} crossed with it
 * @param step the time, from the first that is fitted
 * @param site one of the survey's points in the plane
 * @param size the trials or the exposure
 */
record Row(double x, double z, int kind, int shop, int till, int clerk, int step, int site, int area, int size) {}
