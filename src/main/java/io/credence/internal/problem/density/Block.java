package io.credence.internal.problem.density;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Ancestral;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Parameters that are updated together, with their elements numbered one after another. */
public final class Block {
    private static final int MOST_LISTED = 8;

    private final List<Parameter> parameters;
    private final Set<Node> variables = new LinkedHashSet<>();
    private final int size;

    public Block(List<Parameter> parameters) {
        this.parameters = List.copyOf(parameters);
        int elements = 0;
        for (Parameter parameter : parameters) {
            variables.add(parameter.node());
            elements += parameter.node().size();
        }
        this.size = elements;
    }

    public static Block of(Parameter parameter) {
        return new Block(List.of(parameter));
    }

    /** Those of its parameters that pass the test. */
    public Block where(Predicate<Parameter> test) {
        return new Block(parameters.stream().filter(test).toList());
    }

    public Block without(Block others) {
        return where(parameter -> !others.contains(parameter.node()));
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    public List<Node> variables() {
        return List.copyOf(variables);
    }

    public boolean contains(Node variable) {
        return variables.contains(variable);
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** The elements of all its parameters. */
    public int size() {
        return size;
    }

    /** The numbers that it takes to set them. */
    public int dimension() {
        return parameters.stream().mapToInt(Parameter::dimension).sum();
    }

    /** True if the prior of one of its parameters reads another. */
    public boolean isHierarchy() {
        return parameters.stream()
                .anyMatch(parameter -> parameter.parents().stream().anyMatch(this::contains));
    }

    public boolean canDraw() {
        return parameters.stream().allMatch(parameter -> parameter.draw().isPresent());
    }

    /** A fresh draw of each parameter from its prior, given the draws before it. */
    public List<Node> draws() {
        Ancestral.requireRoom(parameters.size());
        Map<Node, Node> drawn = new LinkedHashMap<>();
        for (Parameter one : parameters) {
            Node draw =
                    one.draw().orElseThrow(() -> Ancestral.refusal(one.members().get(0)));
            drawn.put(one.node(), Graphs.substitute(draw, drawn));
        }
        return List.copyOf(drawn.values());
    }

    /** The live arrays of these parameters at a point. */
    public JoinedArrays at(Point point) {
        return new JoinedArrays(variables.stream().map(point::array).toArray(double[][]::new));
    }

    public String elementName(int element) {
        int rest = element;
        for (Parameter parameter : parameters) {
            if (rest < parameter.node().size()) {
                return parameter.elementName(rest);
            }
            rest -= parameter.node().size();
        }
        throw new IndexOutOfBoundsException(element);
    }

    public List<String> names() {
        return parameters.stream().map(Parameter::name).toList();
    }

    /** The first few of some names, and how many follow. */
    public static String listing(List<String> names) {
        String first = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return names.size() > MOST_LISTED ? first + " and " + (names.size() - MOST_LISTED) + " more" : first;
    }

    @Override
    public String toString() {
        return listing(names());
    }
}
