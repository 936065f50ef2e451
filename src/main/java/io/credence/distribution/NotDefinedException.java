package io.credence.distribution;

/** A family lacks an optional method, such as its density or its draw, that a use of it needs. */
public final class NotDefinedException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** The family lacks the method of this name. */
    public NotDefinedException(Family family, String method) {
        super(family.name() + " does not define " + method + ". Add that method to it, or use another family.");
    }
}
